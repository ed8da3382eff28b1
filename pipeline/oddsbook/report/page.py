"""Put the chapters together into one file that needs no other."""

from collections.abc import Collection, Sequence
from pathlib import Path
from typing import NamedTuple

from markupsafe import Markup

from oddsbook.config.publishing import Publishing
from oddsbook.game import Chapter, Game, JobContext
from oddsbook.paths import REPORT, RESULTS, TABLES, TEMPLATES
from oddsbook.report import validation
from oddsbook.report.entry import Entry, entries
from oddsbook.report.filters import words
from oddsbook.report.render import render, render_part, styles
from oddsbook.store.files import write_text
from oddsbook.store.folder import Folder
from oddsbook.validate.results import checked_tables
from oddsbook.validate.soundness import insist_validated

_FIRST_ROWS = Chapter(TEMPLATES / "first_rows.html")


class Section(NamedTuple):
    name: str
    title: str
    body: Markup


def write_report(games: list[Game], release: Publishing, job: JobContext) -> None:
    insist_validated(tables := checked_tables(RESULTS))
    write_text(REPORT, report(games, release, Folder(TABLES), tables, RESULTS))


def report(
    games: Sequence[Game],
    release: Publishing,
    folder: Folder,
    tables: Collection[str],
    results: Path,
) -> str:
    sections = [
        Section(
            game.name,
            title_of(game),
            chapter_of(game, entries(folder, tables, game.name, game.spellings)),
        )
        for game in games
    ]
    sections.append(Section("validation", "Validation", scoreboard(games, results)))
    style = styles(game.chapter for game in games)
    return render(
        TEMPLATES / "page.html", {"sections": sections, "release": release, "styles": style}
    )


def title_of(game: Game) -> str:
    return game.title or words(game.name)


def chapter_of(game: Game, built: list[Entry]) -> Markup:
    return render_part(game, game.chapter or _FIRST_ROWS, built)


def scoreboard(games: Sequence[Game], results: Path) -> Markup:
    return render(TEMPLATES / "validation.html", validation.context(games, results))

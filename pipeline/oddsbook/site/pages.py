"""Write the site's pages, and all else in it but the games' data."""

import json
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path
from typing import Any

from oddsbook.config.publishing import Publishing
from oddsbook.game import Game
from oddsbook.paths import SITE_TEMPLATES
from oddsbook.report.entry import entries
from oddsbook.report.page import Section, chapter_of, scoreboard, title_of
from oddsbook.report.render import render, render_part, styles
from oddsbook.site.form import form_of
from oddsbook.site.scripts import main_script, script_files
from oddsbook.store.folder import Folder

File = tuple[str, bytes]


def write_pages(
    games: Sequence[Game],
    release: Publishing,
    folder: Folder,
    tables: Collection[str],
    results: Path,
    site: Path,
) -> None:
    for name, content in _files(games, release, folder, tables, results):
        (site / name).parent.mkdir(parents=True, exist_ok=True)
        (site / name).write_bytes(content)


def _files(
    games: Sequence[Game],
    release: Publishing,
    folder: Folder,
    tables: Collection[str],
    results: Path,
) -> Iterator[File]:
    def page(path: str, template: str, **variables: Any) -> File:
        common = {
            "release": release,
            "games": {game.name: title_of(game) for game in games},
            "root": "../" * path.count("/"),
            "path": path,
            "script": None,
            "styles": "",
        }
        return path, render(SITE_TEMPLATES / template, common | variables).encode()

    for game in games:
        built = entries(folder, tables, game.name, game.spellings)
        yield page(
            f"{game.name}/index.html",
            "game.html",
            section=Section(game.name, title_of(game), chapter_of(game, built)),
            tool=render_part(game, game.page, built) if game.page else "",
            form=form_of(game, built),
            script=main_script(game),
            styles=styles([game.chapter, game.page]),
        )
    yield page("validation.html", "checks.html", body=scoreboard(games, results))
    yield page("index.html", "home.html")
    yield "server.json", json.dumps({"api": None}).encode()
    yield from ((path, file.read_bytes()) for path, file in script_files(games).items())

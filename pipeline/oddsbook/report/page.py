"""Put the sections together into one file that needs no other."""

from collections.abc import Iterator
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import Any, NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from oddsbook.config.publishing import Publishing
from oddsbook.lookup.book import Book
from oddsbook.report import validation
from oddsbook.report.entry import entries
from oddsbook.report.filters import FILTERS
from oddsbook.store.files import write_text
from oddsbook.tables import GAMES

_TEMPLATES = Environment(
    loader=PackageLoader("oddsbook.report"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    keep_trailing_newline=True,
)
_TEMPLATES.filters.update(FILTERS)


class Section(NamedTuple):
    name: str
    title: str
    body: Markup


def write_report(tables: Path, results: Path, out: Path, release: Publishing) -> None:
    scoreboard = _section("validation", validation.TITLE, validation.context(results))
    sections = [scoreboard, *_games(Book(tables))]
    write_text(out, _TEMPLATES.get_template("page.html").render(sections=sections, release=release))


def _games(book: Book) -> Iterator[Section]:
    for game in GAMES:
        module_name = f"oddsbook.report.games.{game}"
        if find_spec(module_name) and (built := entries(book, game)):
            module = import_module(module_name)
            yield _section(game, module.TITLE, module.context(built))


def _section(name: str, title: str, context: dict[str, Any]) -> Section:
    return Section(name, title, Markup(_TEMPLATES.get_template(f"{name}.html").render(context)))

"""Validate one game's tables, reading the files as a user would."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from importlib import import_module
from importlib.util import find_spec

from oddsbook.paths import REFERENCE, table_file
from oddsbook.store.read import Stored
from oddsbook.tables.games import game_jobs, load_config
from oddsbook.tables.job import Shift
from oddsbook.validate.compare import Cell, View, cells, verdict
from oddsbook.validate.reference import Figure, read_figures
from oddsbook.validate.results import Result
from oddsbook.validate.soundness import soundness


class _Tables(Mapping[str, Stored]):
    """Opened when asked for, since a sweep has more tables than a process may hold open."""

    def __init__(self, names: Iterable[str]) -> None:
        self._files = {name: table_file(name) for name in names}

    def __getitem__(self, name: str) -> Stored:
        return Stored(self._files[name])

    def __iter__(self) -> Iterator[str]:
        return iter(self._files)

    def __len__(self) -> int:
        return len(self._files)


def validate_game(game: str, names: Iterable[str], shift: Shift) -> Iterator[Result]:
    """A module of the game's name here may add `checks(tables, shift)`, and a `view`."""
    own = import_module(name) if find_spec(name := f"oddsbook.validate.{game}") else None
    tables = _Tables(names)
    yield from compare_figures(game, tables, getattr(own, "view", None))
    for name, table in tables.items():
        yield from soundness(name, table)
    if checks := getattr(own, "checks", None):
        yield from checks(tables, shift)


def compare_figures(game: str, tables: Mapping[str, Stored], view: View | None) -> Iterator[Result]:
    by_table = defaultdict(list)
    for figure in read_figures(game):
        if figure.verdict == "skipped":
            yield _skipped(game, figure, figure.note)
        else:
            by_table[figure.table].append(figure)
    published_for = {
        name: (table.name, job.parameters)
        for job in game_jobs(load_config(REFERENCE / "config.yaml", [game])).get(game, [])
        for name, table in job.tables.items()
    }
    built_for = {
        name: (table.about["table"], table.about["parameters"]) for name, table in tables.items()
    }
    for wanted, figures in by_table.items():
        if wanted not in published_for:
            raise figures[0].mistake(f"{REFERENCE / 'config.yaml'} gives no table '{wanted}'")
        covering = [name for name, rules in built_for.items() if rules == published_for[wanted]]
        for name in covering:
            yield from (_result(game, name, *pair) for pair in cells(tables[name], figures, view))
        if not covering:
            why = "No table was built with the rules that this figure is for."
            yield from (_skipped(game, figure, why) for figure in figures)


def _result(game: str, table: str, figure: Figure, cell: Cell) -> Result:
    computed = float(Fraction(cell)) if isinstance(cell, str) else cell
    return Result(
        game, figure.source, figure.item, table, figure.published, computed, *verdict(figure, cell)
    )


def _skipped(game: str, figure: Figure, why: str) -> Result:
    return Result(
        game, figure.source, figure.item, figure.table, figure.published, None, "skipped", why
    )

"""The checks that every table gets, whatever its game."""

from collections.abc import Iterator

import polars as pl

from oddsbook.store.read import Stored
from oddsbook.validate.results import Result, self_check


def soundness(name: str, table: Stored) -> Iterator[Result]:
    altered = table.is_altered()
    yield self_check(name, "values match their hash", [f"{table.path} was altered"] * altered)
    if table.about["key"]:
        yield self_check(name, "keys are unique and sorted", _misplaced_keys(table))


def _misplaced_keys(table: Stored) -> Iterator[str]:
    key = table.about["key"]
    rises = pl.lit(False)
    for column in map(pl.col, reversed(key)):
        rises = (column > column.shift()) | ((column == column.shift()) & rises)
    last: list[pl.DataFrame] = []
    for batch in table.batches(key):
        rows = pl.concat([*last, pl.DataFrame(batch)])
        yield from map(str, rows.filter(~rises).head(1).rows())
        last = [rows.tail(1)]

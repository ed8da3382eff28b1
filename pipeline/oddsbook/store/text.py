"""A table as CSV."""

import csv
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, TextIO

import pyarrow as pa

MAX_CSV_ROWS = 25_000
"""A release has a CSV copy of each table up to this size."""


def write_csv(file: TextIO, columns: Sequence[str], batches: Iterable[pa.RecordBatch]) -> None:
    writer = csv.writer(file, lineterminator="\n")
    writer.writerow(columns)
    writer.writerows(map(_cell, row) for row in rows_of(batches))


def rows_of(batches: Iterable[pa.RecordBatch]) -> Iterator[tuple[Any, ...]]:
    for batch in batches:
        yield from zip(*(column.to_pylist() for column in batch.columns), strict=True)


def _cell(value: object) -> object:
    return str(value).lower() if isinstance(value, bool) else value

"""A table as CSV."""

import csv
from collections.abc import Iterable, Sequence
from typing import TextIO

import pyarrow as pa


def write_csv(file: TextIO, columns: Sequence[str], batches: Iterable[pa.RecordBatch]) -> None:
    writer = csv.writer(file, lineterminator="\n")
    writer.writerow(columns)
    for batch in batches:
        writer.writerows(
            zip(*(map(_cell, batch[name].to_pylist()) for name in columns), strict=True)
        )


def _cell(value: object) -> object:
    return str(value).lower() if isinstance(value, bool) else value

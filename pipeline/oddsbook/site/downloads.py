"""A game's tables, as its page offers them. The large ones are only named."""

from collections.abc import Iterator
from io import StringIO
from typing import NamedTuple

from oddsbook.report.entry import Entry
from oddsbook.store.text import MAX_CSV_ROWS, write_csv


class Download(NamedTuple):
    table: str
    description: str
    rows: int
    csv: bytes | None

    @property
    def path(self) -> str:
        return f"csv/{self.table}.csv"


def downloads(entry: Entry) -> Iterator[Download]:
    for name in (f"{entry.folder}/{table}" for table in entry.tables):
        stored, csv = entry.stored.open(name), None
        if stored.about["rows"] <= MAX_CSV_ROWS:
            write_csv(text := StringIO(), stored.columns, stored.batches())
            csv = text.getvalue().encode()
        yield Download(name, stored.about["description"], stored.about["rows"], csv)

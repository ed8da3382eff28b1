"""The published figures. data/reference/README.md describes their files."""

import csv
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from oddsbook.errors import InputError
from oddsbook.paths import CREDITS, REFERENCE


@dataclass(frozen=True)
class Figure:
    source: str
    item: str
    table: str
    key: str
    column: str
    published: str
    tolerance: str = ""
    pinned: str = ""
    verdict: Literal["", "erratum", "differs", "skipped"] = ""
    note: str = ""

    def mistake(self, cure: str) -> InputError:
        return InputError(f"{self.source}.csv, '{self.item}': {cure}")

    @property
    def where(self) -> dict[str, str]:
        return dict(part.split("=") for part in self.key.split(";") if part)


def read_figures(game: str) -> Iterator[Figure]:
    credits = read_credits()
    for path in sorted((REFERENCE / game).glob("*.csv")):
        if path.stem not in credits:
            raise InputError(f"{path} has no credit. Add '{path.stem}' to {CREDITS}.")
        with path.open(encoding="utf-8", newline="") as file:
            yield from (Figure(path.stem, **row) for row in csv.DictReader(file))  # type: ignore[arg-type]


def read_credits() -> dict[str, str]:
    with CREDITS.open(encoding="utf-8", newline="") as file:
        return {row["source"]: row["credit"] for row in csv.DictReader(file)}

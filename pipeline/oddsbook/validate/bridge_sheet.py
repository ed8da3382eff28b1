"""Check an author's own list of suit combinations, as a spreadsheet saves it."""

import csv
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from charset_normalizer import from_bytes

from oddsbook.errors import InputError
from oddsbook.lookup.bridge import Combination, full_suit_table
from oddsbook.store.folder import Folder
from oddsbook.validate.compare import cells, verdict
from oddsbook.validate.reference import Figure
from oddsbook_solvers.bridge.cards import Vacant, hand_text
from oddsbook_solvers.bridge.notation import read_holding

MAX_BYTES = 5_000_000

_NEEDED = ("north", "south", "tricks")
_HEADINGS = {
    **{name: name for name in (*_NEEDED, "percent")},
    **{"nord": "north", "syd": "south", "sør": "south"},
    **dict.fromkeys(("stik", "stick", "stikk"), "tricks"),
    **dict.fromkeys(("procent", "prosent", "percentage", "%"), "percent"),
}
_TITLE_LINES = 100


@dataclass(frozen=True)
class Answer:
    line: int
    north: str
    south: str
    tricks: int
    computed: float
    """Our chance, in percent."""
    percent: str | None
    difference: float | None
    """Ours less theirs."""
    verdict: str | None


@dataclass(frozen=True)
class Mistake:
    line: int
    error: str


def check_sheet(
    path: Path, tables: Path | None, honours: str
) -> tuple[list[Answer], list[Mistake]]:
    folder = Folder(tables)
    Combination.find(folder, "-", "-", Vacant(), honours)  # A wrong language is no row's fault.
    figures, mistakes = [], []
    for line, row in _read_rows(path):
        try:
            figures.append(_figure(line, row, honours))
        except ValueError as error:
            mistakes.append(Mistake(line, str(error)))
    if table := full_suit_table(folder, "odds", Vacant()):
        ours = [float(cell or 0) for _, cell in cells(table, figures)]
    else:
        ours = [_solve(folder, **figure.where) for figure in figures]
    return list(map(_answer, figures, ours)), mistakes


def _solve(folder: Folder, north: str, south: str, tricks: str) -> float:
    return (
        100
        * Combination.find(folder, north, south, Vacant(), "en").odds[int(tricks) - 1].probability
    )


def _answer(figure: Figure, ours: float) -> Answer:
    north, south, tricks = figure.where.values()
    row = int(figure.item), north, south, int(tricks), ours
    if not figure.published:
        return Answer(*row, None, None, None)
    said = "agrees" if verdict(figure, ours)[0] == "agrees" else "differs"
    return Answer(*row, figure.published, ours - float(figure.published), said)


def _figure(line: int, row: dict[str, str], honours: str) -> Figure:
    if row.get(""):
        raise ValueError("the row has more cells than headings; is a decimal comma not in quotes?")
    holding = read_holding(row.get("north", ""), row.get("south", ""), honours)
    tricks = re.fullmatch(r"([0-9]{1,2})(?:[.,]0*)?", text := row.get("tricks", ""))
    if not tricks or not 1 <= int(tricks[1]) <= holding.longer_hand:
        raise ValueError(f"tricks must be from 1 to {holding.longer_hand}, not '{text:.20}'")
    percent = re.sub(r"[\s%]", "", text := row.get("percent", "")).replace(",", ".")
    if percent and not (
        re.fullmatch(r"[0-9]{0,3}\.?[0-9]{1,20}([eE][+-]?0?[0-9])?", percent)
        and float(percent) <= 100
    ):
        raise ValueError(f"percent must be a number from 0 to 100, not '{text:.20}'")
    key = (
        f"north={hand_text(holding.north)};south={hand_text(holding.south)};tricks={int(tricks[1])}"
    )
    return Figure("", str(line), "bridge/odds", key, "100 * probability", percent)


def _read_rows(path: Path) -> Iterator[tuple[int, dict[str, str]]]:
    """Each row under the headings, with its line. Cells past the last heading go under ""."""
    text = _read_text(path)
    try:
        for delimiter in ";,\t|":
            reader = csv.reader(
                io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True
            )
            for row in islice(reader, _TITLE_LINES):
                headings = [_heading(cell) for cell in row]
                if set(_NEEDED) <= set(headings):
                    return _rows_under(headings, [(reader.line_num, row) for row in reader], path)
    except csv.Error as error:
        raise InputError(f"{path} cannot be read as CSV: {error}. Is a quote left open?") from None
    raise InputError(
        f"{path} has no row with the headings north, south and tricks. Add one, and save as CSV."
    )


def _rows_under(
    headings: list[str | None], rows: list[tuple[int, list[str]]], path: Path
) -> Iterator[tuple[int, dict[str, str]]]:
    for name in filter(None, headings):
        if headings.count(name) > 1:
            raise InputError(f"{path} has two columns for {name}. Rename one.")
    for line, row in rows:
        row = [cell.strip().removeprefix("'") for cell in row]
        if any(row) and list(map(_heading, row)) != headings:
            named = {name: cell for name, cell in zip(headings, row, strict=False) if name}
            yield line, named | {"": "".join(row[len(headings) :])}


def _heading(cell: str) -> str | None:
    return _HEADINGS.get(re.sub(r"\s*\(.*\)", "", cell).strip().lower())


def _read_text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None
    if len(data) > MAX_BYTES:
        raise InputError(f"{path} is past the limit of {MAX_BYTES:,} bytes. Split it up.")
    return str(from_bytes(data, threshold=1, cp_isolation=["utf_8", "utf_16", "cp1252"]).best())

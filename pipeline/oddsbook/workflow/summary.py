"""What a finished build prints: its tables, and the verdicts per source."""

from collections import Counter
from collections.abc import Iterable
from itertools import groupby

from rich.console import Console
from rich.filesize import decimal
from rich.table import Column, Table

from oddsbook.paths import TABLES, table_file
from oddsbook.store.read import Stored
from oddsbook.validate.results import SELF, VERDICTS, read_results
from oddsbook.workflow.stages import results_file


def print_summary(tables: dict[str, list[str]]) -> None:
    """Summarise the given games' tables."""
    console = Console(highlight=False)
    console.print("", _sizes(name for names in tables.values() for name in names))
    console.print("", _verdicts(tables))


def _sizes(names: Iterable[str]) -> Table:
    sizes = Table(Column(TABLES.as_posix(), no_wrap=True), "table (rows, size)", box=None)
    for folder, group in groupby(names, key=lambda name: name.rpartition("/")[0]):
        sizes.add_row(folder, ", ".join(map(_size, group)))
    return sizes


def _size(name: str) -> str:
    path = table_file(name)
    text = f"{path.stem} ({Stored(path).about['rows']:,}, {decimal(path.stat().st_size)})"
    return text.replace(" ", "\N{NO-BREAK SPACE}")


def _verdicts(games: Iterable[str]) -> Table:
    results = read_results(*map(results_file, games))
    counts = Counter((result.source, result.verdict) for result in results)
    verdicts = Table("source", *(Column(each, justify="right") for each in VERDICTS), box=None)
    for source in sorted({source for source, _ in counts}, key=lambda name: (name == SELF, name)):
        verdicts.add_row(source, *(f"{counts[source, each]:,}" for each in VERDICTS))
    return verdicts

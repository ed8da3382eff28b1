"""What the commands share: two options, and the two ways to print an answer."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

TablesOption = Annotated[
    Path | None,
    typer.Option(
        "--tables",
        help="A folder of tables, or a release. Default: ODDSBOOK_TABLES or data/tables.",
    ),
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON, for programs.")]


def print_json(answer: object) -> None:
    print(json.dumps(answer, default=asdict, indent=1))


def print_table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """A heading that starts with > is set to the right. Cells are never read as markup."""
    from rich.console import Console
    from rich.table import Column, Table

    columns = [
        Column(
            each.lstrip(">"), justify="right" if each.startswith(">") else "left", overflow="fold"
        )
        for each in headings
    ]
    table = Table(*columns, box=None, pad_edge=False)
    for row in rows:
        table.add_row(*("" if cell is None else str(cell) for cell in row))
    console = Console(markup=False, emoji=False, highlight=False)
    if not console.is_terminal:
        console.width = 10_000  # so that grep and head see whole rows
    with console.capture() as captured:
        console.print(table)
    print("\n".join(line.rstrip() for line in captured.get().splitlines()))

"""The column reference, from the declarations: python -m oddsbook.publish.columns."""

from collections.abc import Iterable, Iterator, Mapping

from oddsbook.paths import DEFAULT_CONFIG
from oddsbook.store import Table
from oddsbook.tables.games import game_jobs, load_config

_PREFACE = """# Columns

`make docs` writes this page from the tables' declarations, for the default config. Key columns are
in bold. [Tables](tables.md) says what holds for all of them.
"""


def column_reference(tables: Mapping[str, Table]) -> Iterator[str]:
    """Lines of Markdown. Tables that share a declaration share a section."""
    alike: dict[Table, list[str]] = {}
    for name, table in tables.items():
        alike.setdefault(_widest(table, tables.values()), []).append(name)
    for table, names in alike.items():
        game = names[0].split("/")[0]
        heading = names[0] if len(names) == 1 else f"{game}/<name>/{table.name}"
        yield from (f"### `{heading}`", "", table.description, "")
        if len(names) > 1:
            yield from (f"Names: {_entries(names)}.", "")
        yield from ("| Column | Type | Unit | Meaning |", "| --- | --- | --- | --- |")
        for column in table.columns:
            name = f"**`{column.name}`**" if column in table.key else f"`{column.name}`"
            having = [each for each in names if column in tables[each].columns]
            only = f" Only in {_entries(having)}." if having != names else ""
            yield f"| {name} | {column.type} | {column.unit or ''} | {column.description}{only} |"
        yield ""


def _entries(names: Iterable[str]) -> str:
    return ", ".join(name.split("/")[1] for name in names)


def _widest(table: Table, others: Iterable[Table]) -> Table:
    """Some rules add a column to a table; the fullest form stands for all."""
    forms = [
        other
        for other in others
        if other.description == table.description and set(table.columns) <= set(other.columns)
    ]
    return max(forms, key=lambda form: len(form.columns))


def page() -> str:
    lines = [_PREFACE]
    for game, jobs in game_jobs(load_config(DEFAULT_CONFIG)).items():
        tables = {name: table for job in jobs for name, table in job.tables.items()}
        lines += [f"## {game.capitalize()}", "", *column_reference(tables)]
    return "\n".join(lines)


if __name__ == "__main__":
    print(page(), end="")

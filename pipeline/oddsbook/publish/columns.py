"""The column reference, from the tables' declarations."""

from collections.abc import Iterable, Iterator, Mapping

from oddsbook.store import Table


def column_reference(tables: Mapping[str, Table]) -> Iterator[str]:
    """Lines of Markdown. Tables that share a declaration share a section."""
    alike: dict[Table, list[str]] = {}
    for name, table in tables.items():
        alike.setdefault(_widest(table, tables.values()), []).append(name)
    for table, names in alike.items():
        named = len(names) > 1 and all(name.count("/") == 2 for name in names)
        heading = f"{names[0].split('/')[0]}/<name>/{table.name}" if named else "`, `".join(names)
        yield from (f"### `{heading}`", "", table.description, "")
        if named:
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

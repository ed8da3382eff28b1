"""What changed between two builds or releases, as Markdown for release notes."""

import filecmp
import json
from collections.abc import Iterator, Sequence
from typing import Any

import polars as pl

from oddsbook.errors import InputError
from oddsbook.paths import RESULTS, TABLES
from oddsbook.publish.descriptors import plain_text
from oddsbook.store.folder import Folder
from oddsbook.store.read import Stored

_EXAMPLES = 3
_VERDICTS_SHOWN = 30
_NEW = " new"  # No column has a space in its name.


def changes(old: Folder, new: Folder) -> Iterator[str]:
    before, after = set(old.current()), set(new.current())
    for folder, names in ((old, before), (new, after)):
        if not names:
            raise InputError(f"There are no tables in {folder.path}.")
    sections = {
        "Tables added": [_rows_of(new, name) for name in sorted(after - before)],
        "Tables gone": [_rows_of(old, name) for name in sorted(before - after)],
    }
    shared = {
        name: list(_table_changes(old.open(name), new.open(name)))
        for name in sorted(before & after)
    }
    sections |= {f"`{name}`": lines for name, lines in shared.items()}
    sections["Verdicts"] = list(_verdict_changes(old, new))

    changed = sum(map(bool, shared.values()))
    yield (
        f"Tables: {len(after - before)} added, {len(before - after)} gone, {changed} changed, "
        f"{len(shared) - changed} the same."
    )
    for heading, lines in sections.items():
        if lines:
            yield from ("", f"### {heading}", "", *lines)


def _rows_of(folder: Folder, name: str) -> str:
    return f"- `{name}`: {folder.open(name).about['rows']:,} rows"


def _table_changes(old: Stored, new: Stored) -> Iterator[str]:
    if filecmp.cmp(old.path, new.path, shallow=False):
        return
    was, now = old.about["parameters"], new.about["parameters"]
    for name in was | now:
        if was.get(name) != now.get(name):
            yield f"- Parameter `{name}`: {_brief(was.get(name))} → {_brief(now.get(name))}"
    before, after = pl.DataFrame(old.read()), pl.DataFrame(new.read())
    yield from (f"- Column added: `{name}`" for name in after.columns if name not in before)
    yield from (f"- Column gone: `{name}`" for name in before.columns if name not in after)
    if (key := new.about["key"]) != old.about["key"]:
        yield f"- The key changed, and the rows went from {before.height:,} to {after.height:,}."
    else:
        yield from _row_changes(before, after, key)


def _row_changes(before: pl.DataFrame, after: pl.DataFrame, key: list[str]) -> Iterator[str]:
    values = [name for name in after.columns if name in before and name not in key]
    both = before.join(after, on=key or None, how="inner" if key else "cross", suffix=_NEW)
    differs = {name: pl.col(name).ne_missing(pl.col(name + _NEW)) for name in values}
    changed = both.filter(pl.any_horizontal(False, *differs.values())).sort(key or values)
    added, removed = after.height - both.height, before.height - both.height
    if added or removed or changed.height:
        yield f"- Rows: {added:,} added, {removed:,} removed, {changed.height:,} changed"
    for word, rows, others in (("Added", after, before), ("Removed", before, after)):
        if (
            key
            and (only := rows.join(others, on=key, how="anti").sort(key).head(_EXAMPLES + 1)).height
        ):
            keys = [_key(row, key) for row in only.head(_EXAMPLES).to_dicts()]
            yield f"- {word}: {'; '.join(keys)}{'; and more' * (only.height > _EXAMPLES)}"
    for name in values:
        if (rows := changed.filter(differs[name])).height:
            yield from _column_changes(rows, name, key)


def _column_changes(rows: pl.DataFrame, name: str, key: Sequence[str]) -> Iterator[str]:
    numeric = rows[name].dtype.is_numeric()
    yield f"- `{name}` changed in {rows.height:,} of them" + (", most at:" if numeric else "")
    if numeric:
        gap = (pl.col(name + _NEW).cast(pl.Float64) - pl.col(name)).abs()
        rows = rows.sort(gap, descending=True, nulls_last=True, maintain_order=True)
    if not name.endswith("_exact"):
        for row in rows.head(_EXAMPLES).to_dicts():
            yield f"  - {_key(row, key)}: {_brief(row[name])} → {_brief(row[name + _NEW])}"


def _verdict_changes(old: Folder, new: Folder) -> Iterator[str]:
    files = [each.path.parent / RESULTS.relative_to(TABLES.parent) for each in (old, new)]
    if absent := [file for file in files if not file.is_file()]:
        yield f"Not compared: {'neither side has' if absent[1:] else 'one side lacks'} results."
        return
    # The table is left out: it is renamed with its game, and is only a guess for a skipped figure.
    before, after = (_verdicts(Stored(file)) for file in files)
    lines = [
        f"- {plain_text(item)} ({game}, {plain_text(source)}): {was} → {now}"
        for (game, source, item), now in after.items()
        if (was := before.get((game, source, item), now)) != now
    ]
    yield from lines[:_VERDICTS_SHOWN]
    if lines[_VERDICTS_SHOWN:]:
        yield f"- And {len(lines) - _VERDICTS_SHOWN:,} more."
    for word, keys in (
        ("new", after.keys() - before.keys()),
        ("gone", before.keys() - after.keys()),
    ):
        if keys:
            yield f"- Checks that are {word}: {len(keys):,}"


def _verdicts(results: Stored) -> dict[tuple[str, str, str], str]:
    grouped = pl.DataFrame(results.read()).group_by("game", "source", "item", maintain_order=True)
    verdicts = grouped.agg(pl.col("verdict").unique().sort().str.join(" and "))
    return {row[:3]: row[3] for row in verdicts.rows()}


def _key(row: dict[str, Any], key: Sequence[str]) -> str:
    return plain_text(", ".join(f"{name}={row[name]}" for name in key)) or "the one row"


def _brief(value: object) -> str:
    text = json.dumps(value, ensure_ascii=False)
    return plain_text(text if len(text) <= 80 else f"{text[:80]}…")

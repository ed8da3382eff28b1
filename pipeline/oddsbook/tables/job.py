"""What a game hands to the workflow: its section of the config, and the jobs that it leads to."""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from oddsbook.paths import table_file
from oddsbook.store import Chunk, Table


class Shift(NamedTuple):
    """What a running job is given."""

    threads: int
    progress: Callable[[int, int], None]


class Needs(NamedTuple):
    """What a job asks of the scheduler. The default is a tiny job, not worth a cluster's queue."""

    threads: int = 1
    """The most that it can use."""
    memory_mb: int = 500
    minutes: int = 2
    local: bool = True
    peers: int = 1
    """How many jobs like it there are. Side by side they keep cores busier than in turn."""
    priority: int = 0
    """Higher for a job that much else waits for."""


TINY = Needs()


@dataclass(frozen=True)
class Job:
    name: str
    work: Callable[[Shift], None]
    outputs: Sequence[Path]
    inputs: Sequence[Path] = ()
    parameters: dict[str, Any] = field(default_factory=dict)
    """JSON data. The job runs again when it changes."""
    needs: Needs = TINY
    tables: dict[str, Table] = field(default_factory=dict)
    """The outputs that are tables, by name."""


Filled = Iterable[tuple[Table, Iterable[Chunk]]]
Rows = Iterator[tuple[Any, ...]]
Entry = TypeVar("Entry")


def fill_each(
    rows_of: Mapping[Table, Callable[[Entry], Rows]], entry: Entry, shift: Shift
) -> Filled:
    """The `fill` of a game that has one function for each table's rows."""
    for done, (table, rows) in enumerate(rows_of.items()):
        shift.progress(done, len(rows_of))
        yield table, table.rows(rows(entry))


def table_job(
    folder: str,
    tables: Sequence[Table],
    parameters: dict[str, Any],
    fill: Callable[[Shift], Filled],
    *,
    name: str | None = None,
    inputs: Sequence[Path] = (),
    needs: Needs = TINY,
) -> Job:
    """A job that writes `tables` under `folder`. `fill` yields each of them with its rows."""
    named = {f"{folder}/{table.name}": table for table in tables}

    def work(shift: Shift) -> None:
        from oddsbook.store.write import write_table

        for table, chunks in fill(shift):
            write_table(table_file(f"{folder}/{table.name}"), table, parameters, chunks)

    outputs = [table_file(each) for each in named]
    name = name or f"solve_{folder.replace('/', '_')}"
    return Job(name, work, outputs, inputs, json.loads(json.dumps(parameters)), needs, named)

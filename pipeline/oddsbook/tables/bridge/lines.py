"""The rows of `bridge/lines`."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import asdict
from typing import Any

from oddsbook.tables.bridge.declared import LINES
from oddsbook.tables.job import Filled, Shift
from oddsbook_solvers.bridge.cards import Holding, Vacant


def fill_lines(holdings: Mapping[Holding, str], vacant: Vacant, shift: Shift) -> Filled:
    rows: list[tuple[Any, ...]] = []
    for done, (holding, written) in enumerate(holdings.items()):
        shift.progress(done, len(holdings))
        if holding.missing <= vacant.places:
            rows += _rows(holding, written, vacant)
    yield LINES, LINES.rows(rows)


def _rows(holding: Holding, written: str, vacant: Vacant) -> Iterator[tuple[Any, ...]]:
    from oddsbook_solvers.bridge.lines.line import Lines

    lines = Lines(holding, vacant)
    for goal in lines.goals:
        line = lines.whole(goal)
        parts = line.plan, list(map(asdict, line.layouts)), list(map(asdict, lines.leads(goal)))
        yield (
            *(line.plan["north"], line.plan["south"], str(goal)),
            *(written, line.ways / vacant.deals, line.text),
            *(json.dumps(part, separators=(",", ":")) for part in parts),
        )

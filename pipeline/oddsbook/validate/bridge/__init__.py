"""Bridge's own checks, for each set of vacant places that was built."""

from collections.abc import Iterator, Mapping

from oddsbook.store.read import Stored
from oddsbook.tables.job import Shift
from oddsbook.validate.bridge.invariants import Invariants
from oddsbook.validate.bridge.replays import Replays
from oddsbook.validate.results import Result, self_check


def checks(tables: Mapping[str, Stored], shift: Shift) -> Iterator[Result]:
    for name in (name for name in tables if name.endswith("/odds")):
        folder = name.removesuffix("/odds")
        odds, means = tables[name], tables[f"{folder}/expected_tricks"]
        for item, faults in Invariants(odds, means).check():
            yield self_check(name, item, faults)
        replays = Replays(odds, means)
        for item, faults in replays.sample(shift):
            yield self_check(name, item, faults)
        if lines := tables.get(f"{folder}/lines"):
            yield self_check(f"{folder}/lines", "stored plans replay", replays.stored(lines))

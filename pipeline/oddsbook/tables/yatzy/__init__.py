"""Yatzy and its relatives: one job for each ruleset."""

from collections.abc import Iterator
from dataclasses import asdict
from functools import partial
from typing import Annotated

from oddsbook.config import Named, name_implies
from oddsbook.tables.job import Filled, Job, Needs, Shift, table_job
from oddsbook.tables.yatzy.declared import states_table
from oddsbook.tables.yatzy.settings import Ruleset
from oddsbook_solvers.yatzy.presets import PRESETS

Settings = Annotated[Named[Ruleset], name_implies("base", PRESETS)]


def jobs(settings: Settings) -> Iterator[Job]:
    for name, ruleset in settings.items():
        tables = [states_table(ruleset.rules)]
        needs = Needs(2, 600 + ruleset.states // 100_000, 5, local=False)
        fill = partial(_fill, ruleset)
        yield table_job(f"yatzy/{name}", tables, asdict(ruleset.rules), fill, needs=needs)


def _fill(ruleset: Ruleset, shift: Shift) -> Filled:
    from oddsbook_solvers.yatzy.solve import solve, state_rows

    solution = solve(ruleset.rules, shift.threads, shift.progress)
    yield states_table(ruleset.rules), (rows._asdict() for rows in state_rows(solution))

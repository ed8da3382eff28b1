"""Yatzy and its relatives: one job for each ruleset."""

from collections.abc import Iterator
from dataclasses import asdict
from functools import partial
from typing import Annotated

from oddsbook.config import Named, name_implies
from oddsbook.store import Table
from oddsbook.tables.job import Filled, Job, Needs, Shift, table_job
from oddsbook.tables.yatzy import declared
from oddsbook.tables.yatzy.settings import BYTES_PER_STATE, Ruleset
from oddsbook_solvers.yatzy.presets import PRESETS

Settings = Annotated[Named[Ruleset], name_implies("base", PRESETS)]

_STATES_PER_MINUTE = 2_000_000  # on one core, with room to spare


def jobs(settings: Settings) -> Iterator[Job]:
    for name, ruleset in settings.items():
        rules = ruleset.rules
        every = (
            *(declared.states_table(rules), declared.points_table(rules), declared.BOXES),
            *(declared.OPENING, declared.SCORES, declared.SUMMARY),
            *(declared.EVERYDAY_COSTS, declared.FACE_ODDS),
        )
        tables = [table for table in every if table.name in ruleset.wanted]
        fill = partial(_fill, ruleset, tables)
        needs = _needs(ruleset)._replace(peers=len(settings))
        yield table_job(f"yatzy/{name}", tables, asdict(rules), fill, needs=needs)


def _needs(ruleset: Ruleset) -> Needs:
    memory = ruleset.states * BYTES_PER_STATE + ruleset.needs_scores * ruleset.scores_bytes
    return Needs(
        threads=16,
        memory_mb=800 + memory // 10**6,
        minutes=5 + ruleset.states * ruleset.rules.rolls // 3 // _STATES_PER_MINUTE,
        local=False,
        priority=1,
    )


def _fill(ruleset: Ruleset, tables: list[Table], shift: Shift) -> Filled:
    from oddsbook.tables.yatzy.rows import Rows

    rows = Rows(ruleset, shift)
    return ((table, getattr(rows, table.name)(table)) for table in tables)

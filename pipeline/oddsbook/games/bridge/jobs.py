"""Bridge: shards that each solve a share of the positions, and a merge that lists every holding.

The jobs' work is given by name, since it loads numba.
"""

from collections.abc import Iterator

from oddsbook.config import Section
from oddsbook.game import Job, Needs, table_job
from oddsbook.games.bridge.mixed_table import mixed_jobs
from oddsbook.games.bridge.settings import COMPILED, Listed, Settings, Shard, Shards, Suit
from oddsbook.games.bridge.splits import fill_splits
from oddsbook.games.bridge.tables import EXPECTED_TRICKS, FORMS, LINES, ODDS, SPLITS, folder_of
from oddsbook_solvers.bridge.cards import Vacant

_HERE = "oddsbook.games.bridge"
# Compile, solve, merge and replay form the longest chain of a build, so they go first.
_NEEDS = Needs(memory_mb=800, minutes=5, local=False, priority=2)


def jobs(settings: Settings) -> Iterator[Job]:
    yield table_job("bridge", [SPLITS], fill_splits, Section(), name="split_bridge")
    compile_kernels = f"{_HERE}.shards:compile_kernels"
    yield Job("compile_bridge", compile_kernels, Section(), [COMPILED], needs=_NEEDS)
    for west, east in dict.fromkeys([Vacant(), *settings.vacant]):
        suit = Suit(cards=settings.cards, west_vacant=west, east_vacant=east)
        yield from _jobs_at_vacant_places(suit, settings)
        if settings.mixed:
            yield from mixed_jobs(suit, settings.shards)


def _jobs_at_vacant_places(suit: Suit, settings: Settings) -> Iterator[Job]:
    folder, shards = folder_of(suit.vacant), Shards(**dict(suit), shards=settings.shards)
    label = folder.replace("/", "_")
    for number, file in enumerate(shards.files, start=1):
        yield Job(
            f"solve_{label}_{file.stem}",
            f"{_HERE}.shards:write_shard",
            Shard(**dict(shards), number=number),
            outputs=[file],
            inputs=[COMPILED],
            needs=_NEEDS._replace(threads=16, minutes=3 + 4 // settings.shards),
        )
    yield table_job(
        folder,
        [ODDS, EXPECTED_TRICKS, FORMS],
        f"{_HERE}.merge:merge_shards",
        shards,
        parameters=suit.parameters(),
        name=f"merge_{label}",
        inputs=shards.files,
        needs=_NEEDS._replace(memory_mb=1500),
    )
    if settings.lines:
        yield table_job(
            folder,
            [LINES],
            f"{_HERE}.lines:fill_lines",
            Listed(**dict(suit), holdings=tuple(sorted(settings.holdings.values()))),
            name=f"plan_{label}",
            inputs=[COMPILED],
            needs=_NEEDS._replace(minutes=3 + len(settings.lines) // 10),
        )

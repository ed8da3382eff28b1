"""Bridge: shards that each solve a share of the positions, and a merge that lists every holding."""

from collections.abc import Iterator
from functools import partial

from oddsbook.paths import WORK, bridge_folder
from oddsbook.tables.bridge.declared import EXPECTED_TRICKS, LINES, ODDS, SPLITS
from oddsbook.tables.bridge.lines import fill_lines
from oddsbook.tables.bridge.settings import Settings
from oddsbook.tables.bridge.shards import compile_kernels, merge_shards, write_shard
from oddsbook.tables.bridge.splits import fill_splits
from oddsbook.tables.job import Job, Needs, table_job
from oddsbook_solvers.bridge.cards import Vacant

__all__ = ["Settings", "jobs"]

_COMPILED = WORK / "bridge/compiled"
# Compile, solve, merge and replay form the longest chain of a build, so they go first.
_NEEDS = Needs(memory_mb=800, minutes=5, local=False, priority=2)


def jobs(settings: Settings) -> Iterator[Job]:
    yield table_job("bridge", [SPLITS], {}, fill_splits, name="split_bridge")
    yield Job("compile_bridge", partial(compile_kernels, _COMPILED), [_COMPILED], needs=_NEEDS)
    for vacant in dict.fromkeys([Vacant(), *settings.vacant]):
        yield from _book_jobs(settings, vacant)


def _book_jobs(settings: Settings, vacant: Vacant) -> Iterator[Job]:
    cards, shards, folder = settings.cards, settings.shards, bridge_folder(*vacant)
    label = folder.replace("/", "_")
    parameters = {"cards": cards, "west_vacant": vacant.west, "east_vacant": vacant.east}
    files = [WORK / folder / f"shard_{shard + 1}_of_{shards}.npz" for shard in range(shards)]
    for shard, file in enumerate(files):
        yield Job(
            f"solve_{label}_{file.stem}",
            partial(write_shard, file, shard, shards, cards, vacant),
            outputs=[file],
            inputs=[_COMPILED],
            parameters=parameters,
            needs=_NEEDS._replace(threads=16, minutes=3 + 4 // shards, peers=shards),
        )
    yield table_job(
        folder,
        [ODDS, EXPECTED_TRICKS],
        parameters,
        partial(merge_shards, files, cards, vacant),
        name=f"merge_{label}",
        inputs=files,
        needs=_NEEDS._replace(memory_mb=1500),
    )
    if settings.lines:
        yield table_job(
            folder,
            [LINES],
            parameters | {"holdings": sorted(settings.holdings.values())},
            partial(fill_lines, settings.holdings, vacant),
            name=f"plan_{label}",
            inputs=[_COMPILED],
            needs=_NEEDS._replace(minutes=3 + len(settings.lines) // 10),
        )

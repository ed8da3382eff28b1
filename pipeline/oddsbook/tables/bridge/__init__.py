"""Bridge: shards that each solve a share of the positions, and a merge that lists every holding."""

from collections.abc import Iterator
from functools import partial

from oddsbook.paths import WORK
from oddsbook.tables.bridge.declared import ODDS, SPLITS
from oddsbook.tables.bridge.settings import Settings
from oddsbook.tables.bridge.shards import merge_shards, write_shard
from oddsbook.tables.bridge.splits import fill_splits
from oddsbook.tables.job import Job, Needs, table_job
from oddsbook_solvers.bridge.cards import Vacant

__all__ = ["Settings", "jobs"]


def jobs(settings: Settings) -> Iterator[Job]:
    yield table_job("bridge", [SPLITS], {}, fill_splits, name="split_bridge")
    yield from _book_jobs("bridge", settings, Vacant())


def _book_jobs(folder: str, settings: Settings, vacant: Vacant) -> Iterator[Job]:
    cards, shards, label = settings.cards, settings.shards, folder.replace("/", "_")
    parameters = {"cards": cards, "west_vacant": vacant.west, "east_vacant": vacant.east}
    files = [WORK / folder / f"shard_{shard + 1}_of_{shards}.npz" for shard in range(shards)]
    for shard, file in enumerate(files):
        yield Job(
            f"solve_{label}_{file.stem}",
            partial(write_shard, file, shard, shards, cards, vacant),
            outputs=[file],
            parameters=parameters,
            needs=Needs(threads=2, memory_mb=800, minutes=5 + 4 // shards, local=False),
        )
    yield table_job(
        folder,
        [ODDS],
        parameters,
        partial(merge_shards, files, cards, vacant),
        name=f"merge_{label}",
        inputs=files,
        needs=Needs(memory_mb=1500, minutes=5, local=False),
    )

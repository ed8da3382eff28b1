"""Write a shard's answers, and turn all the shards into the tables of holdings."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from oddsbook.store import Chunk
from oddsbook.store.files import whole_file, write_text
from oddsbook.tables.bridge.declared import EXPECTED_TRICKS, ODDS
from oddsbook.tables.job import Filled, Shift
from oddsbook_solvers.bridge.cards import NONE, RANKS, Vacant, hand_text

_ROWS_PER_CHUNK = 1 << 19


def compile_kernels(done: Path, shift: Shift) -> None:
    """Fill numba's cache once, on one core, so that the shards need not each wait for it."""
    from oddsbook_solvers.bridge.book import expand, solve_shard

    expand([solve_shard(0, 1, 2, Vacant(), 1)], 2, Vacant())
    write_text(done, "")


def write_shard(
    file: Path, shard: int, shards: int, cards: int, vacant: Vacant, shift: Shift
) -> None:
    import numpy as np

    from oddsbook_solvers.bridge.book import solve_shard

    solved = solve_shard(shard, shards, cards, vacant, shift.threads, shift.progress)
    with whole_file(file) as partial, partial.open("wb") as stream:
        np.savez_compressed(stream, **solved._asdict())


def merge_shards(files: Sequence[Path], cards: int, vacant: Vacant, shift: Shift) -> Filled:
    import numpy as np

    from oddsbook_solvers.bridge.book import Shard, expand

    odds, means = expand([Shard(**np.load(file)) for file in files], cards, vacant)
    yield ODDS, _spell(odds._asdict(), "ways", "probability", cards, vacant, shift)
    columns = means._asdict()
    yield EXPECTED_TRICKS, _spell(columns, "trick_ways", "expected_tricks", cards, vacant, shift)


def _spell(
    columns: dict[str, Any], count: str, share: str, cards: int, vacant: Vacant, shift: Shift
) -> Iterator[Chunk]:
    """Turn the solver's numbers into cards, and add the `share` of all deals that `count` is."""
    import numpy as np
    import pyarrow as pa

    hands = pa.array([hand_text(mask, cards) for mask in range(1 << cards)])
    ranks, seats = pa.array(list(RANKS)), pa.array(["N", "S"])
    words = {"north": hands, "south": hands, "lead_from": seats, "lead": ranks, "third_hand": ranks}
    rows = len(columns[count])
    for start in range(0, rows, _ROWS_PER_CHUNK):
        shift.progress(start, rows)
        chunk = {name: values[start : start + _ROWS_PER_CHUNK] for name, values in columns.items()}
        for name, word in words.items():
            chunk[name] = word.take(pa.array(chunk[name], mask=chunk[name] == NONE))
        chunk["total"] = np.full(len(chunk[count]), vacant.deals)
        chunk[share] = chunk[count] / vacant.deals
        yield chunk

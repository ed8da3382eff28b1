"""Time lookups in the default tables, from Python and from the command line."""

import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial

import numpy as np
import yatzy_solver
from harness import introduce

import oddsbook

COMMANDS = (
    "yatzy --open chance,yatzy,sixes --upper 45 --dice 66631 --rerolls 2",
    "bridge AKTxx xxx",
    "matchstick --unused 1,2,7,9 --count 3",
    "show stopping/skaebnen/thresholds fate=7 --format csv",
    "tables",
    "bridge AKTxx xxx --tricks 4 --line",
    "bridge K J9753 --line",
)
BATCH = 5_000_000


def median_seconds(call: Callable[[], object], times: int) -> float:
    call()
    seconds = []
    for _ in range(times):
        start = time.perf_counter()
        call()
        seconds.append(time.perf_counter() - start)
    return statistics.median(seconds)


def advice() -> None:
    ours = partial(oddsbook.open().yatzy().advise, "13666", 2)
    print(f"advice for one roll, empty card: {1000 * median_seconds(ours, 1000):.3f} ms")
    variant = yatzy_solver.Variant("yatzy-scandinavian")
    situation = "dice 1 3 6 6 6 | rolls 2 | upper 0 | filled -"
    theirs = partial(yatzy_solver.Solver.build(variant).option_values, situation)
    print(f"the same from yatzy-solver: {1000 * median_seconds(theirs, 1000):.3f} ms")


def batch() -> None:
    book = oddsbook.open()
    keys = book.table("yatzy/yatzy/states").select("open_boxes", "upper_total").collect().to_numpy()
    cards, totals = keys[np.random.default_rng(1).integers(len(keys), size=BATCH)].T.copy()
    seconds = median_seconds(lambda: book.yatzy().values(cards, totals), 5)
    print(f"state values in a batch, random order: {BATCH / seconds / 1e6:.0f} million a second")


def commands() -> None:
    for words in COMMANDS:
        command = [sys.executable, "-m", "oddsbook", *words.split()]
        seconds = median_seconds(partial(subprocess.check_output, command), 7)
        print(f"{seconds:5.2f} s  oddsbook {words}")


if __name__ == "__main__":
    introduce()
    advice()
    batch()
    commands()

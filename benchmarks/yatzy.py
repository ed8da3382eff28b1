"""Time the whole Scandinavian table on one thread, beside the Rust package yatzy-solver."""

import os
from statistics import median

import yatzy_solver
from harness import introduce, timed

from oddsbook_solvers.yatzy.presets import PRESETS
from oddsbook_solvers.yatzy.solve import solve

REPEATS = 5


def main() -> None:
    introduce()
    os.environ["RAYON_NUM_THREADS"] = "1"  # The peer reads this when it first solves.
    rules = PRESETS["yatzy"]

    solution, first = timed(lambda: solve(rules))
    ours = median(timed(lambda: solve(rules))[1] for _ in range(REPEATS))
    print(f"oddsbook, first solve: {first:.2f} CPU s, with compiling or loading the kernel")
    print(f"oddsbook: {ours:.2f} CPU s, the median of {REPEATS}", flush=True)

    variant = yatzy_solver.Variant("yatzy-scandinavian")
    peer, theirs = timed(lambda: yatzy_solver.Solver.build(variant))
    print(f"yatzy-solver {yatzy_solver.__version__}: {theirs:.2f} CPU s")

    gap = abs(solution.expected[-1] - peer.state_value("upper 0 | filled -"))
    if gap > 1e-9:
        raise SystemExit(f"the solvers differ by {gap} on the empty card")
    print(f"ratio: {theirs / ours:.1f}")


if __name__ == "__main__":
    main()

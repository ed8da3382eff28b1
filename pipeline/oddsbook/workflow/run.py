"""Run one job of the plan: python -m oddsbook.workflow.run CONFIG GAME JOB THREADS STAMP LOG.

The job finds its parameters in the config file, so no text from there passes through a shell.
"""

import gc
import logging
import os
import sys
import time
from pathlib import Path

from oddsbook.errors import BuildError, OddsbookError

SECONDS_BETWEEN_REPORTS = 5
FAILED = " failed: "
_THREAD_POOLS = (
    "NUMBA_NUM_THREADS",
    "OMP_NUM_THREADS",
    "OPENBLAS_NUM_THREADS",
    "POLARS_MAX_THREADS",
)

log = logging.getLogger("oddsbook")


class Progress:
    """Logs how far a long job has come. A short job stays silent."""

    def __init__(self, job: str) -> None:
        self.job = job
        self.reported = time.monotonic()
        self.part, self.share = 1, 0.0

    def __call__(self, done: int, total: int) -> None:
        # A job in several parts counts each from the start.
        self.part += done / total < self.share
        self.share = done / total
        if time.monotonic() - self.reported >= SECONDS_BETWEEN_REPORTS:
            self.reported = time.monotonic()
            part = f" of part {self.part}" if self.part > 1 else ""
            log.info("%s: %d%%%s", self.job, 100 * self.share, part)


def run(config: Path, game: str, name: str, threads: int, stamp: str) -> None:
    # The libraries read these as they load, and would otherwise use every core of a shared node.
    os.environ.update(dict.fromkeys(_THREAD_POOLS, str(threads)))
    # Jobs make millions of small objects and free few, so most collections would be wasted.
    gc.set_threshold(200_000)
    from oddsbook.tables import GAMES
    from oddsbook.tables.job import Shift
    from oddsbook.workflow.plan import Plan

    plan = Plan(config, GAMES if game == "all" else [game])
    if plan.stamps.get(name) != stamp:
        raise BuildError("The config or the code changed during the build. Run it again.")
    plan.run(name, Shift(threads, Progress(name)))


def main(config: str, game: str, name: str, threads: str, stamp: str, log_file: str) -> int:
    started = time.monotonic()
    log.setLevel(logging.INFO)
    log.addHandler(logging.StreamHandler())
    logging.raiseExceptions = False  # On a full disk the log fails too; the screen still tells.
    try:
        log.addHandler(logging.FileHandler(log_file, "w", encoding="utf-8"))
        run(Path(config), game, name, int(threads), stamp)
    except OddsbookError as error:
        log.error("%s%s%s", name, FAILED, error)
        return 1
    except OSError as error:
        cure = "Check the free space and the permissions there, then run the build again."
        log.error("%s%s%s (in %s). %s", name, FAILED, error, Path.cwd(), cure)
        return 1
    except KeyboardInterrupt:
        return 1
    except Exception:
        log.exception("%s%sthis is a fault in oddsbook.", name, FAILED)
        return 1
    log.info("%s: done in %.1f s", name, time.monotonic() - started)
    return 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))

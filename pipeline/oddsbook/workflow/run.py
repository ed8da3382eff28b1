"""Run one job of the plan: python -m oddsbook.workflow.run CONFIG JOB THREADS STAMP LOG.

The job finds its parameters in the config file, so no text from there passes through a shell.
"""

import logging
import os
import sys
import time
from pathlib import Path

from oddsbook.errors import BuildError, OddsbookError

SECONDS_BETWEEN_REPORTS = 5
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

    def __call__(self, done: int, total: int) -> None:
        if time.monotonic() - self.reported >= SECONDS_BETWEEN_REPORTS:
            self.reported = time.monotonic()
            log.info("%s: %d%%", self.job, 100 * done // total)


def run(name: str, stamp: str, threads: int, config: Path) -> None:
    # The libraries read these as they load, and would otherwise use every core of a shared node.
    os.environ.update(dict.fromkeys(_THREAD_POOLS, str(threads)))
    from oddsbook.tables.job import Shift
    from oddsbook.workflow.plan import Plan

    plan = Plan(config)
    if plan.stamps.get(name) != stamp:
        raise BuildError("The config or the code changed during the build. Run it again.")
    plan.jobs[name].work(Shift(threads, Progress(name)))


def main(config: str, name: str, threads: str, stamp: str, log_file: str) -> int:
    started = time.monotonic()
    log.setLevel(logging.INFO)
    log.addHandler(logging.StreamHandler())
    log.addHandler(logging.FileHandler(log_file, "w", encoding="utf-8"))
    try:
        run(name, stamp, int(threads), Path(config))
    except OddsbookError as error:
        log.error("%s", error)
        return 1
    except Exception:
        log.exception("%s failed", name)
        return 1
    log.info("%s: done in %.1f s", name, time.monotonic() - started)
    return 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))

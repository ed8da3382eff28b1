"""Time the default build from nothing, compiling included, and then a run with nothing to do."""

import csv
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from harness import introduce

from oddsbook.paths import WORK


def build(folder: Path) -> float:
    command = [sys.executable, "-m", "oddsbook", "build", "--directory", str(folder)]
    environment = os.environ | {"NUMBA_CACHE_DIR": str(folder / "cache")}
    start = time.perf_counter()
    subprocess.run(command, env=environment, check=True, capture_output=True)
    return time.perf_counter() - start


def print_jobs(folder: Path) -> None:
    print(f"{'job':<44}{'seconds':>8}{'peak MB':>9}")
    small_games = 0.0
    for file in sorted((folder / WORK / "benchmarks").glob("*.tsv")):
        (row,) = csv.DictReader(file.read_text().splitlines(), delimiter="\t")
        print(f"{file.stem:<44}{float(row['s']):>8.1f}{row['max_rss']:>9}")
        if file.stem.startswith("solve") and file.stem.split("_")[1] not in ("yatzy", "bridge"):
            small_games += float(row["s"])
    print(f"solving all but Yatzy and bridge, one thread each: {small_games:.1f} s")


if __name__ == "__main__":
    introduce()
    with tempfile.TemporaryDirectory() as scratch:
        first = build(Path(scratch))
        print_jobs(Path(scratch))
        print(f"first_build_seconds: {first:.0f}")
        print(f"nothing_to_do_seconds: {build(Path(scratch)):.1f}")

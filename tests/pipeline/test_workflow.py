"""Snakemake for real, on a tiny config."""

import contextlib
import os
import shutil
import subprocess
import sys

import pytest
from typer.testing import CliRunner

from oddsbook.cli import app
from oddsbook.errors import InputError
from oddsbook.paths import HOME
from tests.pipeline.helpers import TINY, oddsbook, plan_for, read, results


def jobs_run(finished):
    assert finished.returncode == 0, finished.stderr
    return {line.split(":")[0] for line in finished.stderr.splitlines() if ": done in " in line}


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("workflow") / "mine spil på bordet"
    plan = plan_for(folder, TINY)
    return folder, plan, oddsbook("build", "--directory", folder)


def test_builds_every_table_through_shards_and_ends_with_a_summary(built):
    folder, plan, finished = built
    assert {"solve_bridge_shard_1_of_2", "solve_bridge_shard_2_of_2"} < jobs_run(finished)
    for names in plan.tables.values():
        assert all(read(folder, name).height for name in names)
    assert read(folder, "bridge/odds").n_unique(["north", "south"]) == 3**6 - 1
    assert set(results(folder)["verdict"]) == {"agrees", "differs", "skipped"}
    assert "matchstick/small" in finished.stdout
    assert "bridgehands" in finished.stdout


def test_a_second_run_does_nothing_from_plain_snakemake_either(built):
    command = [sys.executable, "-m", "snakemake", "--cores", "1", "--directory", built[0]]
    finished = subprocess.run(command, cwd=HOME, capture_output=True, text=True)
    assert jobs_run(finished) == set()
    assert "Nothing to be done" in finished.stderr


def test_editing_one_game_reruns_it_alone(built, tmp_path):
    folder = shutil.copytree(built[0], tmp_path / "moved")
    plan_for(folder, TINY.replace("jobs: 30", "jobs: 30, risk: 10%"))
    rerun = jobs_run(oddsbook("build", "validate", cwd=folder))
    assert {name for name in rerun if name.startswith(("solve", "validate"))} == {
        "solve_stopping_burglar",
        "validate_stopping",
    }
    assert read(folder, "stopping/burglar/thresholds")["threshold"].item() == 54_000


def test_editing_a_file_that_a_kernel_calls_gives_the_new_answer(built, tmp_path):
    folder = shutil.copytree(built[0], tmp_path / "build")
    solvers = shutil.copytree(HOME / "solvers", tmp_path / "solvers")
    env = os.environ | {"PYTHONPATH": str(solvers), "NUMBA_CACHE_DIR": str(tmp_path / "cache")}
    plan_for(folder, TINY.replace("base: yatzy", "base: yatzy, tables: [opening]"))
    table = "data/tables/yatzy/tiny/opening.parquet"
    jobs_run(oddsbook("build", table, cwd=folder, env=env))
    before = read(folder, "yatzy/tiny/opening")["value"]

    with (solvers / "oddsbook_solvers/yatzy/turn.py").open("a") as turn:
        turn.write("\n@step\ndef choose_keeps(*unused):\n    pass\n")
    tables = [table, "data/tables/bridge/odds.parquet"]
    assert jobs_run(oddsbook("build", *tables, cwd=folder, env=env)) == {"solve_yatzy_tiny"}
    assert read(folder, "yatzy/tiny/opening")["value"].sum() < before.sum()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["yatzi"], "did you mean 'yatzy'?"),
        (["bridge"], "has no 'bridge' section"),
        (["--configfile", "absent.yaml"], "Cannot read"),
        (["--config", "cards=1"], "no --config"),
    ],
)
def test_bad_usage_stops_before_any_work(tmp_path, arguments, message):
    plan_for(tmp_path, "yatzy: {yatzy: }")
    with contextlib.chdir(tmp_path):
        refused = CliRunner().invoke(app, ["build", *arguments]).exception
    assert isinstance(refused, InputError)
    assert message in str(refused)
    assert not (tmp_path / "data").exists()

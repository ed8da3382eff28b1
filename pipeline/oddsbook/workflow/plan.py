"""A config file -> every job and target of the build: solve, then validate."""

import hashlib
import json
from collections.abc import Iterable, Sequence
from importlib.util import find_spec
from pathlib import Path

from oddsbook.paths import CONFIG, DEFAULT_CONFIG, REFERENCE, RESULTS, TABLES, VALIDATION
from oddsbook.store.index import INDEX, write_index
from oddsbook.tables.games import game_jobs, load_config
from oddsbook.tables.job import Job, Needs, Shift
from oddsbook_solvers.fingerprint import fingerprint


def find_config(given: Path | None, directory: Path = Path()) -> Path:
    """The config that was given, else the directory's own, else the packaged one."""
    local = directory / CONFIG
    return (given or (local if local.exists() else DEFAULT_CONFIG)).absolute()


def results_file(game: str) -> Path:
    return VALIDATION / f"{game}.parquet"


class Plan:
    def __init__(self, config_file: Path) -> None:
        self.config_file = config_file
        self.config = load_config(config_file)
        self.jobs: dict[str, Job] = {}
        self.stamps: dict[str, str] = {}
        """A hash of each job's parameters and code. The job runs again when it changes."""
        self.targets: dict[str, list[Path]] = {}
        self.tables: dict[str, list[str]] = {}
        """Each game's tables."""

        for game, jobs in game_jobs(self.config).items():
            self._add_game(game, jobs)
        gathered = self._add(_gather_job(self.tables), _code("oddsbook.validate"))
        judged = self._add(_judge_job("all", *gathered), _code("oddsbook.validate"))
        self.targets["validate"] = judged
        self.targets["all"] = list(judged)
        index = self._add(_index_job([name for each in self.tables.values() for name in each]), [])
        for files in self.targets.values():
            files += index

    def _add_game(self, game: str, jobs: Sequence[Job]) -> None:
        code = _code(f"oddsbook_solvers.{game}", f"oddsbook.tables.{game}", "oddsbook.store")
        code += _code("oddsbook_solvers.exact", "oddsbook_solvers.jit", "oddsbook.tables.job")
        for job in jobs:
            self._add(job, code)
        self.tables[game] = [name for job in jobs for name in job.tables]
        figures = [REFERENCE / "config.yaml", *sorted((REFERENCE / game).glob("*.csv"))]
        checks = [*code, *_code("oddsbook.validate"), *figures]
        results = self._add(_validate_job(game, jobs), checks)
        self.targets[game] = self._add(_judge_job(game, *results), _code("oddsbook.validate"))

    def _add(self, job: Job, sources: Iterable[Path]) -> list[Path]:
        recipe = json.dumps([job.parameters, fingerprint(*sources)])
        self.jobs[job.name] = job
        self.stamps[job.name] = hashlib.sha256(recipe.encode()).hexdigest()[:16]
        return list(job.outputs)


def _code(*modules: str) -> list[Path]:
    """Each module's file, or its folder if it is a package. Nothing is imported."""
    files = [Path(str(spec.origin)) for module in modules if (spec := find_spec(module))]
    return [file.parent if file.stem == "__init__" else file for file in files]


def _validate_job(game: str, jobs: Sequence[Job]) -> Job:
    solving = [job for job in jobs if job.tables]

    def work(shift: Shift) -> None:
        from oddsbook.validate.game import validate_game
        from oddsbook.validate.results import write_results

        names = [name for job in solving for name in job.tables]
        write_results(results_file(game), validate_game(game, names, shift))

    # Checking a table takes no more than making it did.
    needs = Needs(
        memory_mb=max(job.needs.memory_mb for job in solving),
        minutes=sum(job.needs.minutes for job in solving),
        local=all(job.needs.local for job in solving),
    )
    inputs = [file for job in solving for file in job.outputs]
    return Job(f"validate_{game}", work, [results_file(game)], inputs, needs=needs)


def _gather_job(games: Iterable[str]) -> Job:
    inputs = [results_file(game) for game in games]

    def work(shift: Shift) -> None:
        from oddsbook.validate.results import read_results, write_results

        write_results(RESULTS, read_results(*inputs))

    return Job("gather_results", work, [RESULTS], inputs)


def _judge_job(name: str, results: Path) -> Job:
    """Snakemake deletes a failed job's outputs, so results are written first and judged after."""
    passed = VALIDATION / f"{name}.passed"

    def work(shift: Shift) -> None:
        from oddsbook.validate.results import judge

        judge(results)
        passed.touch()

    return Job(f"judge_{name}", work, [passed], [results])


def _index_job(names: list[str]) -> Job:
    def work(shift: Shift) -> None:
        write_index(TABLES, names)

    return Job("index_tables", work, [TABLES / INDEX], parameters={"tables": names})

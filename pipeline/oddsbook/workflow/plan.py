"""A config file -> every job and target of the build: solve, validate, report, publish."""

import hashlib
import json
import shutil
from collections.abc import Collection, Iterable, Sequence
from importlib.util import find_spec
from pathlib import Path

from oddsbook.paths import CONFIG, CREDITS, DEFAULT_CONFIG, PACKAGE, REFERENCE, RESULTS, WORK
from oddsbook.tables import GAMES
from oddsbook.tables.games import game_jobs, load_config
from oddsbook.tables.job import Job, Shift
from oddsbook.workflow import stages
from oddsbook_solvers.fingerprint import fingerprint

_SHARED_BY_GAMES = (
    *(f"oddsbook_solvers.{name}" for name in ("exact", "jit")),
    *(f"oddsbook.tables.{name}" for name in ("job", "distribution", "odds")),
    *(f"oddsbook.store.{name}" for name in ("about", "content", "declare", "write")),
)


def find_config(given: Path | None, directory: Path = Path()) -> Path:
    """The config that was given, else the directory's own, else the packaged one."""
    local = directory / CONFIG
    return (given or (local if local.exists() else DEFAULT_CONFIG)).absolute()


class Plan:
    def __init__(self, config_file: Path, only: Collection[str] = GAMES) -> None:
        """A game's jobs are the same in a plan of `only` that game, which is quicker to make."""
        self.config_file = config_file
        self.config = load_config(config_file, only)
        self.jobs: dict[str, Job] = {}
        """In an order that they can run in."""
        self.stamps: dict[str, str] = {}
        """A hash of each job's parameters and code."""
        self.game_of: dict[str, str] = {}
        """For the jobs that need no other game's part of the plan."""
        self.targets: dict[str, list[Path]] = {}

        games = game_jobs(self.config)
        self.tables = {
            game: [t for job in jobs for t in job.tables] for game, jobs in games.items()
        }
        index = self._add(stages.index(self.table_names))
        checked = {game: index + self._add_game(game, jobs) for game, jobs in games.items()}
        for game, files in checked.items():
            self.targets[game] = files + self._add(stages.judge(game, stages.results_file(game)))
        self.targets["validate"] = [
            *(file for files in checked.values() for file in files),
            *self._add(stages.gather(games)),
            *self._add(stages.judge("all", RESULTS)),
        ]
        templates = sorted((PACKAGE / "report/templates").iterdir())
        resolved = self.config.model_dump(mode="json", exclude_none=True)
        page = stages.report(self.table_names, resolved["publish"])
        report = self._add(page, [*_code("oddsbook.report"), *templates, CREDITS])
        self.targets["all"] = self.targets["report"] = self.targets["validate"] + report
        declared = {name: each for job in self.jobs.values() for name, each in job.tables.items()}
        release = self._add(
            stages.release(declared, resolved), _code("oddsbook.publish", "oddsbook.store.text")
        )
        self.targets["publish"] = self.targets["all"] + release

    @property
    def table_names(self) -> list[str]:
        return [name for names in self.tables.values() for name in names]

    def stamp_file(self, name: str) -> Path:
        """An output of each job, whose name changes with its stamp, so that it then runs again.

        A Snakemake parameter alone would be forgotten along with the hidden .snakemake folder.
        """
        return WORK / "stamps" / name / self.stamps[name]

    def run(self, name: str, shift: Shift) -> None:
        stamp = self.stamp_file(name)
        shutil.rmtree(stamp.parent, ignore_errors=True)
        self.jobs[name].work(shift)
        stamp.parent.mkdir(parents=True, exist_ok=True)
        stamp.touch()

    def _add_game(self, game: str, jobs: Sequence[Job]) -> list[Path]:
        code = _code(f"oddsbook_solvers.{game}", f"oddsbook.tables.{game}", *_SHARED_BY_GAMES)
        figures = [REFERENCE / "config.yaml", *sorted((REFERENCE / game).glob("*.csv"))]
        checks = [*code, *_code("oddsbook.validate", f"oddsbook.lookup.{game}"), *figures]
        validate = stages.validate(game, jobs)
        self.game_of |= {job.name: game for job in (*jobs, validate)}
        solved = [file for job in jobs for file in self._add(job, code)]
        return solved + self._add(validate, checks)

    def _add(self, job: Job, sources: Iterable[Path] = ()) -> list[Path]:
        """Return the files that a target must ask for, to have the job up to date.

        Files under data/work are only a means to an end, and are not made again for their own sake.
        """
        recipe = json.dumps([job.parameters, fingerprint(*sources)])
        self.jobs[job.name] = job
        self.stamps[job.name] = hashlib.sha256(recipe.encode()).hexdigest()[:16]
        return [self.stamp_file(job.name), *(out for out in job.outputs if WORK not in out.parents)]


def _code(*modules: str) -> list[Path]:
    """Each module's file, or its folder if it is a package. Nothing is imported."""
    files = [Path(str(spec.origin)) for module in modules if (spec := find_spec(module))]
    return [file.parent if file.stem == "__init__" else file for file in files]

"""The jobs that come after solving. Each imports its layer only when it runs."""

from collections.abc import Iterable, Mapping, Sequence
from importlib.metadata import version
from pathlib import Path
from typing import Any

from oddsbook.config.publishing import Publishing
from oddsbook.paths import (
    CHECKSUMS,
    RELEASE,
    REPORT,
    RESULTS,
    TABLES,
    VALIDATION,
    released_table,
    table_file,
)
from oddsbook.store import Table
from oddsbook.store.folder import INDEX, write_index
from oddsbook.tables.job import Job, Needs, Shift


def results_file(game: str) -> Path:
    return VALIDATION / f"{game}.parquet"


def passed_file(name: str) -> Path:
    return VALIDATION / f"{name}.passed"


def index(names: list[str]) -> Job:
    def work(shift: Shift) -> None:
        write_index(TABLES, names)

    return Job("index_tables", work, [TABLES / INDEX], parameters={"tables": names})


def validate(game: str, jobs: Sequence[Job]) -> Job:
    solving = [job for job in jobs if job.tables]
    names = [name for job in solving for name in job.tables]

    def work(shift: Shift) -> None:
        from oddsbook.validate.game import validate_game
        from oddsbook.validate.results import write_results

        # They speak of tables that are gone, and a build of one game would not replace them.
        for outdated in (RESULTS, REPORT, passed_file("all"), passed_file(game)):
            outdated.unlink(missing_ok=True)
        write_results(results_file(game), validate_game(game, names, shift))

    # Checking a table takes no more than making it did.
    needs = Needs(
        memory_mb=max(job.needs.memory_mb for job in solving),
        minutes=sum(job.needs.minutes for job in solving),
        local=all(job.needs.local for job in solving),
        priority=max(job.needs.priority for job in solving),
    )
    inputs = [file for job in solving for file in job.outputs]
    return Job(f"validate_{game}", work, [results_file(game)], inputs, {"tables": names}, needs)


def gather(games: Iterable[str]) -> Job:
    inputs = [results_file(game) for game in games]

    def work(shift: Shift) -> None:
        from oddsbook.validate.results import read_results, write_results

        write_results(RESULTS, read_results(*inputs))

    return Job("gather_results", work, [RESULTS], inputs, {"games": list(games)})


def judge(name: str, results: Path) -> Job:
    """Snakemake deletes a failed job's outputs, so results are written first and judged after."""

    def work(shift: Shift) -> None:
        from oddsbook.validate.results import judge

        judge(results)
        passed_file(name).touch()

    return Job(f"judge_{name}", work, [passed_file(name)], [results])


def report(names: list[str], publishing: dict[str, Any]) -> Job:
    def work(shift: Shift) -> None:
        from oddsbook.report.page import write_report

        write_report(TABLES, RESULTS, REPORT, Publishing.model_validate(publishing))

    inputs = [passed_file("all"), RESULTS, TABLES / INDEX, *map(table_file, names)]
    return Job("write_report", work, [REPORT], inputs, publishing, Needs(memory_mb=800, minutes=5))


def release(tables: Mapping[str, Table], config: dict[str, Any]) -> Job:
    def work(shift: Shift) -> None:
        from oddsbook.publish.release import write_release

        write_release(tables, config)

    inputs = [passed_file("all"), RESULTS, REPORT, *map(table_file, tables)]
    outputs = [RELEASE / CHECKSUMS, *(RELEASE / released_table(name) for name in tables)]
    parameters = {"config": config, "package_version": version("oddsbook")}
    return Job("write_release", work, outputs, inputs, parameters, Needs(minutes=10))

"""Start Snakemake for `oddsbook build`. Check the request first, and explain a failure last."""

import logging
import os
import shlex
import shutil
import sys
import tempfile
import time
from argparse import Namespace
from contextlib import chdir
from importlib.util import find_spec
from itertools import pairwise
from pathlib import Path
from typing import NoReturn

from platformdirs import user_cache_path
from snakemake import cli as snakemake

from oddsbook.errors import BuildError, InputError, suggest
from oddsbook.paths import LOGS, RELEASE, SLURM_PROFILE, SNAKEFILE, WORK, table_file
from oddsbook.publish.verify import release_faults
from oddsbook.tables import GAMES
from oddsbook.workflow.plan import Plan, find_config
from oddsbook.workflow.run import FAILED

# No --quiet setting hides these, and the first two come with every job.
_CHATTER = ("Select jobs", "Execute ", "Assuming unrestricted", "Using shell")


def launch(arguments: list[str], directory: Path, configfile: Path | None) -> None:
    plan = Plan(find_config(configfile, directory))
    arguments = _with_tables_as_jobs(arguments, plan)
    asked = _parse(arguments)
    if asked.profile == ["slurm"] and not Path("slurm").is_dir():
        arguments = _with_shipped_profile(arguments)
    _check_targets(asked.targets or [], plan)
    _check_writable(directory)
    _find_cache_folder(directory)

    flags = ["--snakefile", str(SNAKEFILE), "--directory", str(directory)]
    flags += ["--configfile", str(plan.config_file)] if configfile else []
    flags += [] if asked.cores or asked.jobs or asked.profile else ["--cores", "all"]
    if "publish" in (asked.targets or []) and _is_damaged(directory / RELEASE):
        flags += ["--forcerun", "write_release"]
    # The last flag takes no values, so it cannot swallow a target.
    flags += ["--quiet", "rules", "host", "progress", "--rerun-incomplete"]
    print(f"Building in {directory.absolute()} from {plan.config_file}", file=sys.stderr)
    logging.getLogger("snakemake.logging").addFilter(_is_news)
    started = time.time()
    try:
        with chdir("."):
            snakemake.main([*flags, *arguments])
    except SystemExit as ended:
        if ended.code:
            raise BuildError(_cause(directory, started)) from None


def _is_news(record: logging.LogRecord) -> bool:
    """After Ctrl-C, Snakemake would report each job that it stopped as a crash."""
    if str(record.msg).startswith("Terminating processes on user request"):
        logging.getLogger(record.name).setLevel(logging.CRITICAL)
    return not str(record.msg).startswith(_CHATTER)


def _with_tables_as_jobs(arguments: list[str], plan: Plan) -> list[str]:
    """A table, by name or by file, stands for the job that makes it and the one that lists it."""
    jobs = {name: [job.name, "index_tables"] for job in plan.jobs.values() for name in job.tables}
    jobs |= {table_file(name).as_posix(): each for name, each in jobs.items()}
    return [each for word in arguments for each in jobs.get(word, [word])]


def _parse(arguments: list[str]) -> Namespace:
    def refuse(message: str) -> NoReturn:
        raise InputError(f"{message:.200}. See 'oddsbook build --help' and 'snakemake --help'.")

    parser = snakemake.get_argument_parser()
    parser.error = refuse
    asked: Namespace = parser.parse_args(arguments)
    if asked.config or asked.configfile:
        raise InputError("A build takes one --configfile, and no --config. Edit the file.")
    return asked


def _with_shipped_profile(arguments: list[str]) -> list[str]:
    if not find_spec("snakemake_executor_plugin_slurm"):
        raise InputError("--profile slurm needs Snakemake's plugin. Install oddsbook[slurm].")
    flag = ["--profile", str(SLURM_PROFILE)]
    shipped = {"slurm": flag[1], "--profile=slurm": "=".join(flag)}
    return [
        shipped.get(word, word) if before == "--profile" or "=" in word else word
        for before, word in pairwise(["", *arguments])
    ]


def _check_targets(targets: list[str], plan: Plan) -> None:
    for target in targets:
        if target in GAMES and target not in plan.targets:
            raise InputError(f"{plan.config_file} has no '{target}' section. Add one to build it.")
        if target not in (*plan.targets, *plan.jobs) and not target.startswith("data/"):
            known = plan.table_names if "/" in target else plan.targets
            raise InputError(f"Unknown target '{target}'; {suggest(target, known)}")


def _is_damaged(release: Path) -> bool:
    """Snakemake sees a release's tables and their dates, but no other file and no content."""
    return any(not fault.startswith("extra") for fault in release_faults(release))


def _check_writable(directory: Path) -> None:
    for folder in (directory, directory / "data"):
        if why := _unwritable(folder):
            raise BuildError(
                f"Cannot write in {folder.absolute()}: {why}. "
                "Make room or allow it, or choose another --directory."
            )


def _find_cache_folder(directory: Path) -> None:
    """Snakemake cannot start without one, and some accounts have no home to write in."""
    if _unwritable(user_cache_path()):
        os.environ["XDG_CACHE_HOME"] = str((directory / WORK / "cache").absolute())


def _unwritable(folder: Path) -> str | None:
    """The reason, if it is."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryFile(dir=folder) as probe:
            probe.write(bytes(1 << 16))
    except OSError as error:
        return error.strerror
    return None


def _cause(directory: Path, started: float) -> str:
    logs = [log for log in (directory / LOGS).glob("*.log") if log.stat().st_mtime >= started]
    texts = {log.stem: log.read_text(encoding="utf-8") for log in sorted(logs)}
    if causes := [text.partition(FAILED)[2].strip() for text in texts.values() if FAILED in text]:
        return "\n" + "\n".join(dict.fromkeys(causes))
    if any((directory / ".snakemake/locks").glob("*")):
        program = ["oddsbook"] if shutil.which("oddsbook") else [sys.executable, "-m", "oddsbook"]
        where = [] if directory == Path() else ["--directory", str(directory)]
        return (
            "\nAnother build is running here, or a killed one left its lock. If none is running:\n"
            f"    {shlex.join([*program, 'build', '--unlock', *where])}"
        )
    return "\nThe build did not finish. The same command goes on from where it stopped."

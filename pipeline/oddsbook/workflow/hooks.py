"""What the Snakefile calls, so that it holds nothing but the graph."""

import sys
from collections.abc import Callable, Collection, Mapping, Sequence
from pathlib import Path
from typing import Any

from oddsbook.errors import InputError
from oddsbook.tables.job import Needs
from oddsbook.workflow.plan import Plan, find_config

# A job that asks for more than any node has waits for ever, and small jobs queue least.
CLUSTER_THREADS = 2


def load_plan(configfiles: Sequence[Path], overrides: Mapping[str, object] | None) -> Plan:
    """Snakemake would merge config files and read `10.000` as ten, so the plan reads its own."""
    try:
        if overrides or len(configfiles) > 1:
            raise InputError("A build takes one config file, and no --config. Edit the file.")
        return Plan(find_config(configfiles[0] if configfiles else None))
    except InputError as error:
        print(error, file=sys.stderr)
        sys.exit(2)


def command(plan: Plan, job: str) -> Callable[..., list[str]]:
    """The words that start a job.

    Snakemake does not watch a parameter that is a function of `threads`. So moving the config or
    the Python environment reruns nothing.
    """
    words = [sys.executable, "-m", "oddsbook.workflow.run", str(plan.config_file)]
    return lambda wildcards, threads: [*words, plan.game_of.get(job, "all"), job, str(threads)]


def threads_for(needs: Needs, workflow: Any) -> Callable[..., int]:
    """A function, since Snakemake knows its executor only after it has read the Snakefile."""

    def count(wildcards: object) -> int:
        if workflow.remote_exec or workflow.non_local_exec:
            return min(needs.threads, CLUSTER_THREADS)
        return min(needs.threads, max(1, (workflow.resource_settings.cores or 1) // needs.peers))

    return count


def summarise(plan: Plan, targets: Collection[str]) -> None:
    from oddsbook.workflow.summary import print_summary

    if set(targets) <= set(plan.targets):
        whole = not targets or not set(targets) <= set(plan.tables)
        print_summary(
            {game: each for game, each in plan.tables.items() if whole or game in targets}
        )

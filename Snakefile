# solve -> validate -> report -> publish.
# The config decides which jobs there are; each becomes one named rule.

from snakemake.utils import min_version

from oddsbook.paths import LOGS, WORK
from oddsbook.workflow.hooks import command, load_plan, summarise, threads_for

min_version("9.27")

PLAN = load_plan(workflow.config_settings.configfiles, workflow.config_settings.config)


for target, files in PLAN.targets.items():

    rule:
        name:
            target
        default_target: target == "all"
        input:
            files,
        localrule: True


for job in PLAN.jobs.values():

    rule:
        name:
            job.name
        input:
            job.inputs,
        output:
            job.outputs,
            PLAN.stamp_file(job.name),
        log:
            LOGS / f"{job.name}.log",
        benchmark:
            WORK / f"benchmarks/{job.name}.tsv"
        priority: job.needs.priority
        localrule: job.needs.local
        threads: threads_for(job.needs, workflow)
        resources:
            mem_mb=job.needs.memory_mb,
            runtime=job.needs.minutes,
        params:
            stamp=PLAN.stamps[job.name],
            command=command(PLAN, job.name),
        shell:
            "{params.command:q} {params.stamp} {log:q}"


onsuccess:
    summarise(PLAN, workflow.dag_settings.targets)

# solve -> validate -> judge -> report -> site -> publish. docs/workflow.md is the guide.
#
# The config decides which games and jobs there are. Each rule's `recipe` is a small file with its
# settings and the hashes of its code, so that an edit to either reruns just that rule.

# A workflow that includes this one gets its own variables back at the end.
HOSTS_VARIABLES = dict(globals())

from snakemake.utils import min_version

from oddsbook.workflow.hooks import is_free, load_plan, recipe_of, runner, threads_for

min_version("9.27")

PLAN = load_plan(workflow, config)
RUN_RECIPE = "{params.runner:q} {input.recipe:q} {threads} {log:q}"
VALIDATED = [
    *PLAN.table_files(),
    *expand("data/validation/{game}.parquet", game=PLAN.games),
    "data/validation/results.parquet",
    "data/validation/all.passed",
]


localrules:
    index_tables,
    gather_results,
    judge_all,
    write_report,
    write_site,
    write_release,
    released_file,


# The targets.
if is_free(workflow, "all"):

    rule all:
        input:
            "data/tables/index.json",
            VALIDATED,
            "data/report/index.html",
            "data/site/index.html",


if is_free(workflow, "validate"):

    rule validate:
        input:
            "data/tables/index.json",
            VALIDATED,


if is_free(workflow, "report"):

    rule report:
        input:
            "data/tables/index.json",
            VALIDATED,
            "data/report/index.html",


if is_free(workflow, "publish"):

    rule publish:
        input:
            "data/tables/index.json",
            VALIDATED,
            "data/report/index.html",
            "data/site/index.html",
            "data/work/published",


# Solve: the jobs that each game lists for its section of the config.
for game, jobs in PLAN.games.items():
    for job in jobs:

        rule:
            name:
                job.name
            input:
                job.inputs,
                recipe=recipe_of(PLAN, job.name),
            output:
                temp(job.outputs) if job.temporary else job.outputs,
            log:
                f"data/work/logs/{job.name}.log",
            benchmark:
                f"data/work/benchmarks/{job.name}.tsv"
            priority: job.needs.priority
            localrule: job.needs.local
            threads: threads_for(job, jobs, workflow)
            resources:
                mem_mb=job.needs.memory_mb,
                runtime=job.needs.minutes,
            params:
                settings=job.settings.parameters(),
                runner=runner,
            shell:
                RUN_RECIPE


rule index_tables:
    input:
        recipe=recipe_of(PLAN, "index_tables"),
    output:
        "data/tables/index.json",
    log:
        "data/work/logs/index_tables.log",
    params:
        tables=PLAN.tables(),
        runner=runner,
    shell:
        RUN_RECIPE


# Validate each game, and then judge its results: Snakemake deletes the output of a job that fails.
# Each game has rules of its own name, not a wildcard, so that --forcerun can pick one.
for game in PLAN.games:
    needs = PLAN.validation_needs(game)

    rule:
        name:
            f"validate_{game}"
        input:
            tables=PLAN.table_files(game),
            recipe=recipe_of(PLAN, f"validate_{game}"),
        output:
            f"data/validation/{game}.parquet",
        log:
            f"data/work/logs/validate_{game}.log",
        benchmark:
            f"data/work/benchmarks/validate_{game}.tsv"
        priority: needs.priority
        localrule: needs.local
        resources:
            mem_mb=needs.memory_mb,
            runtime=needs.minutes,
        params:
            game=game,
            runner=runner,
        shell:
            RUN_RECIPE

    rule:
        name:
            f"judge_{game}"
        input:
            results=f"data/validation/{game}.parquet",
            recipe=recipe_of(PLAN, f"judge_{game}"),
        output:
            f"data/validation/{game}.passed",
        log:
            f"data/work/logs/judge_{game}.log",
        localrule: True
        params:
            runner=runner,
        shell:
            RUN_RECIPE

    rule:
        name:
            game
        input:
            "data/tables/index.json",
            PLAN.table_files(game),
            f"data/validation/{game}.parquet",
            f"data/validation/{game}.passed",


rule gather_results:
    input:
        results=expand("data/validation/{game}.parquet", game=PLAN.games),
        recipe=recipe_of(PLAN, "gather_results"),
    output:
        "data/validation/results.parquet",
    log:
        "data/work/logs/gather_results.log",
    params:
        games=list(PLAN.games),
        runner=runner,
    shell:
        RUN_RECIPE


rule judge_all:
    input:
        results="data/validation/results.parquet",
        recipe=recipe_of(PLAN, "judge_all"),
    output:
        "data/validation/all.passed",
    log:
        "data/work/logs/judge_all.log",
    params:
        runner=runner,
    shell:
        RUN_RECIPE


rule write_report:
    input:
        validated=VALIDATED,
        recipe=recipe_of(PLAN, "write_report"),
    output:
        "data/report/index.html",
        "data/work/sections.json",
    log:
        "data/work/logs/write_report.log",
    benchmark:
        "data/work/benchmarks/write_report.tsv"
    resources:
        mem_mb=800,
        runtime=5,
    params:
        publish=PLAN.config.publish.parameters(),
        runner=runner,
    shell:
        RUN_RECIPE


# The files that a game's scripts read, in data/site/data/<game>/. Only that job knows their names.
for game, note in PLAN.site_data().items():

    rule:
        name:
            f"write_site_data_{game}"
        input:
            tables=PLAN.table_files(game),
            passed=f"data/validation/{game}.passed",
            recipe=recipe_of(PLAN, f"write_site_data_{game}"),
        output:
            note,
        log:
            f"data/work/logs/write_site_data_{game}.log",
        benchmark:
            f"data/work/benchmarks/write_site_data_{game}.tsv"
        localrule: PLAN.validation_needs(game).local
        resources:
            mem_mb=PLAN.validation_needs(game).memory_mb,
            runtime=PLAN.validation_needs(game).minutes,
        params:
            game=game,
            runner=runner,
        shell:
            RUN_RECIPE


rule write_site:
    input:
        validated=VALIDATED,
        sections="data/work/sections.json",
        data=list(PLAN.site_data().values()),
        recipe=recipe_of(PLAN, "write_site"),
    output:
        "data/site/index.html",
        "data/work/site.sha256",
    log:
        "data/work/logs/write_site.log",
    benchmark:
        "data/work/benchmarks/write_site.tsv"
    resources:
        mem_mb=800,
        runtime=5,
    params:
        publish=PLAN.config.publish.parameters(),
        runner=runner,
    shell:
        RUN_RECIPE


# data/release/ is not named as the output, since Snakemake would delete it before the job starts.
rule write_release:
    input:
        validated=VALIDATED,
        report="data/report/index.html",
        site="data/work/site.sha256",
        recipe=recipe_of(PLAN, "write_release"),
    output:
        "data/work/published",
    log:
        "data/work/logs/write_release.log",
    benchmark:
        "data/work/benchmarks/write_release.tsv"
    resources:
        mem_mb=500,
        runtime=10,
    params:
        publish=PLAN.config.publish.parameters(),
        runner=runner,
    shell:
        RUN_RECIPE


# So that a file of the release can be asked for.
rule released_file:
    input:
        "data/work/published",
    output:
        update("data/release/{file}"),
    log:
        "data/work/logs/released/{file}.log",
    wildcard_constraints:
        file=r"SHA256SUMS|tables/.+\.parquet",
    shell:
        "exit 0"


globals().update(HOSTS_VARIABLES)

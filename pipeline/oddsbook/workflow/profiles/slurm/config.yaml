# oddsbook build --profile slurm. Each job brings its own threads, memory and run time.
executor: slurm
jobs: 50                 # in the queue at once
local-cores: 2           # for the tiny jobs, which run where the build was started
latency-wait: 60         # seconds for a job's files to show on a shared file system
keep-going: true         # one failed ruleset does not cancel a sweep
slurm-init-seconds-before-status-checks: 10

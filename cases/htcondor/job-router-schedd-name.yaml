title: The job router routes nothing once its source schedd and pool are named
description: |
  When it claims a job, it passes JOB_ROUTER_SCHEDD1_NAME as the pool and JOB_ROUTER_SCHEDD1_POOL as the schedd. Either
  setting is enough. 25.5.1 lost the bug when the two were put into one argument.
scheduler: htcondor
tags: [job_router, stuck-job]
references:
  - https://opensciencegrid.atlassian.net/browse/HTCONDOR-3760
  - "https://github.com/htcondor/htcondor/commit/4aaec0f213 (HTCONDOR-1736, the change in 25.5.1)"
affected: [">=23.9,<24.0.22", ">=24.1,<24.12.22", ">=25,<25.0.12", ">=25.1,<25.5.1"]
unknown: ["<23.9"]
fixed_in: [24.0.22, 24.12.22, 25.0.12, 25.5.1]
tested_on: {23.9.6: reproduced, 25.14.1: clean}
preconditions:
  - {says: the job router is told where its source schedd is, setting: JOB_ROUTER_SCHEDD1_*}
pool:
  single_node: true
  clock: 3
  with: job-router
  workers: 0
  config:
    submit: |
      SCHEDD_NAME = source@ap
      JOB_ROUTER_SCHEDD1_NAME = source@ap
      JOB_ROUTER_SCHEDD1_POOL = $(CONDOR_HOST)
      JOB_ROUTER_DEBUG = D_FULLDEBUG
      JOB_ROUTER_ROUTE_NAMES = Here
      JOB_ROUTER_ROUTE_Here @=end
        UNIVERSE vanilla
        REQUIREMENTS WantRoute
        SET WantRoute false
      @end
steps:
  - submit: job.sub.j2
    vars: {extra: {MY.WantRoute: "true"}}
witness:
  - {log: JobRouterLog, matches: Found candidate job}
checks:
  - {name: the job is claimed, log: JobRouterLog, absent: could not be claimed}
  - {name: the job is routed, run: condor_q -af RoutedFromJobId, matches: '(?m)^1\.0$', timeout: 15}
settle: 1
failure:
  - {kind: check, check: the job is claimed}
  - {kind: check, check: the job is routed, message: undefined}

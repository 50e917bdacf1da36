title: The schedd leaks memory for each job factory that it has finished with
description: |
  The tables that hold a factory's submit commands are not freed with it.
scheduler: htcondor
references: [https://opensciencegrid.atlassian.net/browse/HTCONDOR-3096]
affected: [">=23.9.6,<23.10.26", ">=24,<24.0.9", ">=24.1,<24.9.2"]
unknown: ["<23.9.6"]
fixed_in: [23.10.26, 24.0.9, 24.9.2]
tested_on: {23.9.6: reproduced, 25.14.1: clean}
pool:
  single_node: true
  workers: 0
steps:
  - run: |
      printf '%s\n' 'executable = /bin/true' 'max_materialize = 1' 'log = job.log' > big.sub
      seq -f "macro%g = $(printf %01000d 0)" 1500 >> big.sub
      echo 'queue 2' >> big.sub
  - repeat: 5
    steps:
      - run: condor_submit big.sub && condor_rm alice
witness:
  - {log: job.log, matches: Cluster removed, count: 5, timeout: 20}
checks:
  # Four factories hold 6 MB of macros.
  - {name: a finished factory's memory is freed, growth: schedd, memory: 3MiB, timeout: 3}
settle: 1
failure: {kind: check, check: a finished factory's memory is freed}

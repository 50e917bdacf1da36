title: The schedd aborts when a job factory's $INT() meets a word
description: |
  With late materialization the schedd expands the submit file itself, and the error that would end condor_submit ends
  the schedd. Fixed releases log the same ERROR line and live on.
scheduler: htcondor
references: [https://opensciencegrid.atlassian.net/browse/HTCONDOR-3831]
affected: [">=23.9.6,<25.13.2"]
unknown: ["<23.9.6"]
fixed_in: [25.13.2]
tested_on: {23.9.6: reproduced, 25.14.1: clean}
pool:
  single_node: true
  clock: 4
steps:
  - submit: job.sub.j2
    vars: {arguments: $INT(n), extra: {max_materialize: 5}, queue: "n in (0, 1, two)"}
    may_fail: true
witness:
  - {log: SchedLog, matches: two does not evaluate to an integer}
  - {log: job.log, matches: Job terminated, count: 3}
failure:
  daemon: schedd
  kind: exception
  message: '\$INT\(\) macro: .* does not evaluate to an integer'

title: condor_q -better-analyze segfaults on a job whose Requirements names itself
description: |
  The analyser writes the expression out into itself without end, and overflows its stack. 24.0 never got the fix.
scheduler: htcondor
references: [https://opensciencegrid.atlassian.net/browse/HTCONDOR-2629]
affected: [">=8.5.8,<24.12.18", ">=25,<25.0.8", ">=25.1,<25.7.2"]
unknown: ["<8.5.8"]
fixed_in: [24.12.18, 25.0.8, 25.7.2]
tested_on: {23.9.6: reproduced, 25.14.1: clean}
pool:
  single_node: true
  clock: 4
steps:
  - submit: job.sub.j2
    vars: {cpus: 64}
  # A fixed condor_submit refuses this expression, so it is put in afterwards.
  - run: condor_qedit 1.0 Requirements 'Requirements && (TARGET.Cpus > 63)'
  - run: condor_q -better-analyze 1.0 > analysis.log
    may_fail: true
witness:
  - {run: "condor_q 1.0 -af:r Requirements | grep -q ^Requirements"}
  - {log: analysis.log, matches: The Requirements expression for job 1, timeout: 5}
settle: 1
failure: {kind: tool, program: condor_q, signal: 11, frames: [AnalyzeThisSubExpr]}

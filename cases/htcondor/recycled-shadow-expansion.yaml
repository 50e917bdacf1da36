title: The schedd dies when a reused shadow gets a job whose $$() does not expand
description: |
  A shadow that has finished one job is handed the next on the same claim. Expanding that job's ad fails, and the
  schedd writes to the result all the same. parallel-bad-expansion dies in the same function, from another caller.
scheduler: htcondor
references: [https://opensciencegrid.atlassian.net/browse/HTCONDOR-2730]
affected: [">=23.9.6,<23.10.19", ">=24,<24.0.3", ">=24.1,<24.3"]
unknown: ["<23.0.19", ">=23.1,<23.9.6"]
fixed_in: [23.0.19, 23.10.19, 24.0.3, 24.3.0]
tested_on: {23.9.6: reproduced, 25.14.1: clean}
pool:
  single_node: true
  clock: 4
steps:
  - submit: job.sub.j2
    vars:
      cpus: 4
      arguments: $(argument)
      queue: "argument from (\n2\n$$(NoSuchAttr)\n)"
witness:
  - {log: SchedLog, matches: Failed to expand job ad when switching shadow}
failure:
  daemon: schedd
  signal: 11
  frames: ["Scheduler::finishRecycleShadow", "Scheduler::RecycleShadow"]

title: "Control: the master kills a schedd that waits on a paused collector"
description: |
  Tests the lab, not HTCondor. The schedd may stay silent for 10 s but waits 400 s for a query, so a paused collector
  makes the master kill it at its next scan, within a minute. The log shows signal 6 and a stack; the kind is hang.
scheduler: htcondor
control: true
references:
  - "htcondor-users list, September 2014: the stalled schedd that slow-collector is about"
affected: [">=0"]
tested_on: {23.9.6: reproduced, 25.14.1: reproduced}
pool:
  single_node: true
  clock: 10
  workers: 0
  config:
    submit: |
      SCHEDD_NOT_RESPONDING_TIMEOUT = 10
      NOT_RESPONDING_WANT_CORE = true
      QUERY_TIMEOUT = 400
steps:
  # It can never start, so the schedd keeps asking the collector for machines.
  - submit: job.sub.j2
    vars: {nodes: 100}
  - wait: {log: SchedLog, matches: potential dedicated resources}
  - pause: collector
witness:
  - {log: MasterLog, node: submit, matches: appears hung, timeout: 200}
failure:
  daemon: schedd
  kind: hang

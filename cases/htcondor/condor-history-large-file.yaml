title: condor_history finds no job in a history file of more than 2 GiB
description: |
  The reader that goes backwards through the file keeps its position in an int, which overflows. The report is of a crash;
  23.9.6 prints nothing and exits with status 0.
scheduler: htcondor
tags: [condor_history, wrong-result]
references: [https://opensciencegrid.atlassian.net/browse/HTCONDOR-2933]
affected: [">=23.0.0,<23.0.24", ">=23.1,<23.10.24", ">=24,<24.0.7", ">=24.1,<24.7.3"]
unknown: ["<23.0.0"]
fixed_in: [23.0.24, 23.10.24, 24.0.7, 24.7.3]
tested_on: {23.9.6: reproduced, 25.14.1: clean}
only_when: a history file grows past 2 GiB
pool:
  single_node: true
  workers: 0
steps:
  - submit: job.sub.j2
    vars: {queue: 3}
  - run: condor_rm 1
  - wait: {run: "condor_history -af ProcId | wc -l | grep -x 3"}
  - run: cp $(condor_config_val HISTORY) small && condor_history -file small -limit 1 -af ClusterId | grep -x 1
  # A hole stands for the older jobs, and takes no space. The query ends before it gets there.
  - run: truncate -s 2200M /var/tmp/history && (echo; cat $(condor_config_val HISTORY)) >> /var/tmp/history
witness:
  - {run: "tail -c 1000 /var/tmp/history | grep -a '^[*].* ClusterId = 1 '"}
checks:
  - {name: the newest job is found, run: condor_history -file /var/tmp/history -limit 1 -af ClusterId, matches: ^1$, once: true}
settle: 1
failure:
  - {kind: check, check: the newest job is found}

title: "Control: a job's own segfault is no daemon failure"
description: |
  Tests the lab, not HTCondor. A job kills itself with SIGSEGV. Its log says "Abnormal termination (signal 11)", which
  users often take for a crash of HTCondor. No daemon fails, so the verdict must be clean.
scheduler: htcondor
control: true
references:
  - "htcondor-users list, February 2013: a job's signal 11 and its starter's SIGQUIT"
affected: []
tested_on: {23.9.6: clean, 25.14.1: clean}
pool:
  single_node: true
  clock: 4
  files:
    submit:
      /home/alice/segfault.sh: |
        #!/bin/sh
        kill -SEGV $$
steps:
  - submit: job.sub.j2
    vars: {executable: segfault.sh, transfer: true, arguments: ""}
witness:
  - {log: job.log, matches: 'Abnormal termination \(signal 11\)'}
  - {log: StarterLog.*, matches: 'Process exited, pid=\d+, signal=11'}

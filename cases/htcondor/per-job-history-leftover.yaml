title: The schedd aborts in a loop on a leftover per-job history temp file
description: |
  The schedd writes each per-job history file under a temporary name and insists on creating it. One left by an
  earlier crash makes it abort whenever that job leaves the queue. Before 23.4.0 it only logs an error, and writes no file.
scheduler: htcondor
references: [https://opensciencegrid.atlassian.net/browse/HTCONDOR-2902]
affected: [">=23.4.0,<23.10.24", ">=24,<24.0.7", ">=24.1,<24.7.3"]
fixed_in: [23.10.24, 24.0.7, 24.7.3]
tested_on: {23.9.6: reproduced, 25.14.1: clean}
requires: ">=23.4.0"
preconditions:
  - {says: the schedd writes a history file for each job, setting: PER_JOB_HISTORY_DIR}
only_when: an earlier crash of the schedd left a job's history file under its temporary name
pool:
  single_node: true
  clock: 4
steps:
  - run: install -d -o condor -g condor /var/tmp/hist && install -o condor -g condor -m 644 /dev/null /var/tmp/hist/.history.1.0.tmp
    user: root
  - reconfigure: PER_JOB_HISTORY_DIR = /var/tmp/hist
    node: submit
  - submit: job.sub.j2
    vars: {arguments: 0}
witness:
  - {run: "grep -q '^ClusterId = 1$' /var/tmp/hist/history.1.0"}
failure:
  daemon: schedd
  kind: exception
  message: opening per-job history file

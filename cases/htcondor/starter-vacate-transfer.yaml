title: The starter aborts when its job is vacated during input transfer
description: |
  The starter exits while a transfer is under way, and the transfer's destructor runs after DaemonCore is gone. The
  assertion comes after the starter has logged that it exits with status 0.
scheduler: htcondor
references: [https://opensciencegrid.atlassian.net/browse/HTCONDOR-3016]
affected: [">=23.9.6,<23.10.25", ">=24,<24.0.8", ">=24.1,<24.8.1"]
unknown: ["<23.0.25", ">=23.1,<23.9.6"]
fixed_in: [23.0.25, 23.10.25, 24.0.8, 24.8.1]
tested_on: {23.9.6: reproduced, 25.14.1: clean}
pool:
  single_node: true
  clock: 5
  files:
    submit:
      /home/alice/slow-plugin: |
        #!/bin/sh
        if [ "$1" = -classad ]; then
          printf '%s\n' 'PluginType = "FileTransfer"' 'SupportedMethods = "slow"' 'MultipleFileSupport = true'
        else
          sleep 777
        fi
steps:
  - submit: job.sub.j2
    vars:
      extra: {transfer_plugins: slow=slow-plugin, transfer_input_files: "slow://nowhere/file"}
  - wait: {run: "pgrep -f 'sleep 77[7]$'", node: worker}
  - run: condor_vacate_job 1.0
witness:
  - {log: StartLog, matches: 'Starter pid \d+ exited with status 0'}
failure:
  daemon: starter
  kind: exception
  message: Assertion ERROR on \(daemonCore\)

title: slurmctld crashes at start when there is an rpc_queue.yaml
description: |
  The file is parsed before the plugin that reads YAML has been loaded.
scheduler: slurm
references: ["https://support.schedmd.com/show_bug.cgi?id=21899"]
affected: [">=24.11,<25.05"]
requires: ">=24.11"
fixed_in: [25.05.0]
tested_on: {24.11.5: reproduced, 26.05.5: clean}
preconditions:
  - {says: requests are queued by type, setting: SlurmctldParameters, matches: "(?i)enable_rpc_queue"}
pool:
  single_node: true
  workers: 0
  config:
    all: |
      SlurmctldParameters=enable_rpc_queue
      SlurmctldDebug=verbose
  files:
    all:
      /etc/slurm/rpc_queue.yaml: |
        rpc_queue:
          - {type: REQUEST_JOB_INFO, max_per_cycle: 77}
witness:
  - {log: slurmctld.log, matches: "REQUEST_JOB_INFO: max_per_cycle=77", timeout: 5}
settle: 1
failure: {daemon: slurmctld, signal: 11, frames: [rpc_queue_init]}

title: slurmctld dies at every start after a reservation is changed from a node list to a node count
description: |
  The update has the reservation draw on the default partition, but does not save that partition's name. After a restart it
  has no partition, and slurmctld looks there for nodes to replace those that are not available.
scheduler: slurm
references: ["https://support.schedmd.com/show_bug.cgi?id=21836"]
affected: [">=22.05.8,<24.05.7", ">=24.11,<24.11.3"]
unknown: [">20.11.4,<22.05.8"]
fixed_in: [24.05.7, 24.11.3]
tested_on: {20.11.4: clean, 22.05.8: reproduced, 24.11.5: clean, 26.05.5: clean}
releases: ["debian:bookworm"]
only_when: an admin changes a reservation from a node list to a node count
pool:
  single_node: true
  workers: 1
  clock: 5
  config:
    all: SlurmctldDebug=verbose
steps:
  - run: |
      scontrol create reservation ReservationName=course Users=alice StartTime=now Duration=60 Nodes=ALL &&
      scontrol update ReservationName=course Nodes= NodeCnt=1 Users=alice,root
    user: root
  - wait: {run: "grep -q alice,root /var/spool/slurmctld/resv_state", user: root, timeout: 20}
  # Any restart will do. This one does not wait for a controller that will never answer.
  - kill: slurmctld
  - wait: {log: slurmctld.log, matches: Recovered state of 1 reservations, timeout: 20}
  - run: scontrol update NodeName=$(sinfo -ho %N) State=DRAIN Reason=repair
    user: root
    may_fail: true
witness:
  - {log: slurmctld.log, matches: "course contains unusable nodes|unable to replace .* course", timeout: 10}
settle: 1
failure:
  daemon: slurmctld
  signal: 11
  frames: [load_all_resv_state]

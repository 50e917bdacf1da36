title: slurmctld dies when a node comes back during a maintenance reservation of licenses
description: |
  When a node that was silent answers again, slurmctld looks for it in every current maintenance reservation. One that holds
  only licenses has no set of nodes to look in.
scheduler: slurm
references:
  - https://support.schedmd.com/show_bug.cgi?id=12457
  - https://github.com/SchedMD/slurm/commit/03e1ae7e87e3f9c60035eeb15c4f91c317967521
affected: [">=20.11.4,<20.11.9", ">=21.08,<21.08.1"]
unknown: ["<20.11.4"]
fixed_in: [20.11.9, 21.08.1]
tested_on: {20.11.4: reproduced, 22.05.8: clean, 24.11.5: clean, 26.05.5: clean}
preconditions:
  - {says: licenses are configured, setting: Licenses}
releases: ["debian:bullseye"]
pool:
  single_node: true
  workers: 1
  config:
    all: Licenses=solver:2
steps:
  - run: >-
      scontrol create reservation ReservationName=service Users=root StartTime=now Duration=60
      Licenses=solver:2 Flags=ANY_NODES,MAINT
    user: root
  - stop: slurmd
  - run: scontrol update NodeName=$(sinfo -ho %N) State=NoResp
    user: root
  - start: slurmd
witness:
  - {log: slurmctld.log, matches: now responding, timeout: 15}
settle: 1
failure:
  daemon: slurmctld
  signal: 11
  frames: [bit_test|slurm_bit_test, is_node_in_maint_reservation]

# What `hunt --with backup` adds to grammar.yaml.
actions:
  takeover:
    - {repeat: 1, steps: [{run: scontrol takeover, user: root}, {submit: sleep.sbatch.j2}, {start: slurmctld, node: ctl}]}
    - {repeat: 1, steps: [{partition: [ctl, ctl2]}, {sleep: 12}, {heal: all}]}
    - {restart: slurmctld, node: ctl2}

rare: [takeover]

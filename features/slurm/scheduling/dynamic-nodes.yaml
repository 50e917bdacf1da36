title: Nodes are created, powered up and down, and deleted while the controller runs
scheduler: slurm
covers: [scontrol, scancel, squeue, sinfo]
pool:
  workers: 1
  single_node: true
  config:
    all: |
      MaxNodeCount=6
      NodeSet=spares Feature=spare
      PartitionName=spare Nodes=spares
      SuspendProgram=/etc/slurm/suspend
      ResumeProgram=/etc/slurm/resume
      SuspendTime=600
      SuspendExcParts=debug
      SlurmctldParameters=power_save_interval=1,power_save_min_interval=1
  files:
    all:
      /etc/slurm/suspend: &log |
        #!/bin/sh
        echo "${0##*/} $*" >> /tmp/power
      /etc/slurm/resume: *log
steps:
  - {run: 'scontrol create NodeName=x[1-2] CPUs=2 RealMemory=100 Features=spare State=CLOUD', user: root}
witness: {run: sinfo -h -p spare | grep x}
observe:
  - {name: a new node, run: scontrol show node x1}
  - name: creating
    run: scontrol create $VALUE; echo Status=$?; sinfo -h -p spare -o '%N %T'
    user: root
    each: [NodeName=y1 CPUs=4 Sockets=2 Features=spare State=FUTURE, NodeName=y2 State=IDLE, NodeName=y3,
           NodeName=y4 Colour=red State=CLOUD, 'NodeName=z[1-9] State=CLOUD']
  - name: a job powers one up
    run: >-
      sbatch -p spare -w x1 --wrap true; until grep -s resume /tmp/power; do sleep 0.3; done; squeue -h -o %T; sinfo -h -n x1 -o
      %T
  - name: deleting
    run: scontrol delete NodeName=$VALUE
    user: root
    each: [x1, x2, nothing]
  - name: powering down
    run: >-
      scancel -u alice; scontrol update NodeName=x1 State=POWER_DOWN_FORCE Reason=done; until grep suspend /tmp/power; do sleep
      0.3; done
    user: root
  - name: exempting
    run: scontrol update $VALUE; echo Status=$?; scontrol show config | grep ^SuspendExc
    user: root
    each: [SuspendExcNodes=x1, SuspendExcNodes-=x1, SuspendExcParts+=spare, 'SuspendExcStates=down,drain',
           SuspendExcStates=sleepy]
  - name: creating one again
    run: scontrol create NodeName=y1 State=FUTURE; echo Status=$?; sinfo -F -h -p spare -o %N
    user: root

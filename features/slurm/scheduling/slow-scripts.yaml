title: The controller is reconfigured and shut down while the site's programs run
scheduler: slurm
covers: [scontrol, sinfo]
pool:
  workers: 1
  single_node: true
  config:
    all: |
      NodeName=x1 CPUs=2 State=CLOUD
      PartitionName=spare Nodes=x1
      SuspendProgram=/etc/slurm/slow
      ResumeProgram=/etc/slurm/slow
      SuspendTime=600
      SuspendTimeout=300
      ResumeTimeout=300
      SuspendExcParts=debug
      SlurmctldParameters=power_save_interval=1,power_save_min_interval=1
      Prolog=/etc/slurm/prolog
  files:
    all:
      /etc/slurm/slow: |
        #!/bin/sh
        touch /tmp/slow
        exec sleep 120
      /etc/slurm/prolog: |
        #!/bin/sh
        touch /tmp/prolog
        sleep 3
steps:
  - run: sbatch --parsable -p debug -o out --wrap 'echo ran' > id
witness: {run: test -e /tmp/prolog}
observe:
  - name: a reconfigure during a prolog
    run: |
      scontrol reconfigure
      until squeue -h -t all -j $(<~alice/id) -o %T | grep -E 'COMPLETED|FAIL|PENDING'; do sleep 0.3; done
      cat ~alice/out; sinfo -h -p debug -o %E
    user: root
  - name: a shutdown while a node is powered up
    run: |
      scontrol update NodeName=x1 State=POWER_UP; until [ -e /tmp/slow ]; do sleep 0.3; done
      pid=$(pgrep -xo slurmctld); scontrol shutdown slurmctld
      if timeout 25 tail --pid=$pid -f /dev/null; then echo the controller has ended; else echo the controller waits; pkill -f '^sleep 120'; fi
    user: root
    timeout: 60

title: Settings that take a list work with none, one, two and a repeated value
scheduler: slurm
pool:
  workers: 1
  single_node: true
  config: {all: "SchedulerParameters=batch_sched_delay=0"}
  files:
    all:
      /etc/slurm/one: &hook |
        #!/bin/sh
        echo "$SLURM_SCRIPT_CONTEXT ${0##*/}" >> /tmp/hooks
      /etc/slurm/two: *hook
      /usr/local/bin/probe: |
        #!/bin/bash
        exec &> "$1"; : > /tmp/hooks
        srun -Q -t1 true; while squeue -h | grep -q .; do sleep 0.2; done; sleep 1; sort /tmp/hooks
        sbatch --test-only --wrap true 2>&1 | grep -o 'error.*\|failure.*'
        scontrol -o show licenses; sinfo -h -o '%P %f'
        scontrol show config | grep -E '^(DebugFlags|PrivateData|JobSubmitPlugins|PrologFlags|(Pro|Epi)log(Slurmctld)?(\[.\])?) '
steps:
  - {run: install -m 666 -o root /dev/null /tmp/hooks, user: root}
  - run: probe none
  - reconfigure: |
      Prolog=/etc/slurm/one
      Epilog=/etc/slurm/one
      PrologSlurmctld=/etc/slurm/one
      EpilogSlurmctld=/etc/slurm/one
      Licenses=a
      DebugFlags=Steps
      PrivateData=usage
      JobSubmitPlugins=require_timelimit
  - run: probe one
  - reconfigure: |
      Prolog=/etc/slurm/two
      Epilog=/etc/slurm/two
      Licenses=a:2,b:3
      DebugFlags=Steps,Gres
      PrivateData=usage,users
      JobSubmitPlugins=require_timelimit,all_partitions
      PrologFlags=Alloc,Serial
  - run: probe two
  - reconfigure: |
      Licenses=a:2,a:3
      DebugFlags=Steps,Steps
      PrivateData=usage,usage
      JobSubmitPlugins=require_timelimit,require_timelimit
      PrologFlags=Alloc,Alloc
  - run: probe repeated
witness: {run: grep -i prolog one}
observe:
  - name: with
    run: cat $VALUE
    each: [none, one, two, repeated]

title: Options of srun that describe a job reach its record
scheduler: slurm
covers: [srun, srun --account, srun --comment, srun --extra, srun --time, srun --time-min, srun --deadline, srun --nice,
  srun --partition, srun --constraint, srun --prefer, srun --licenses, srun --tmp, srun --wckey, srun --mail-type,
  srun --mail-user, srun --contiguous, srun --switches, srun --spread-job, srun --use-min-nodes, srun --no-kill, srun --network,
  srun --delay-boot, srun --oversubscribe, srun --oom-kill-step, srun --signal]
pool: {like: wide}
steps:
  - run: |
      printf '#!/bin/sh\nscontrol show job $SLURM_JOB_ID\n' > show; chmod +x show
witness: {run: srun ./show | grep RUNNING}
observe:
  - name: its record
    run: srun $VALUE ./show
    ignore: Socks/Node|AccrueTime
    each: [--account=lab --comment=words --extra=more --wckey=key --nice=7 --mail-type=FAIL --mail-user=bob --network=x,
      "--time=20 --time-min=20 --deadline=2036-01-01 --partition=short --signal=USR1@30 --delay-boot=2",
      "--constraint=red --prefer=fast --licenses=solver:2 --tmp=100 --contiguous --switches=1@1",
      -N1-3 -n1 --use-min-nodes --spread-job --no-kill --oversubscribe --oom-kill-step=1]

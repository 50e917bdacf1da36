title: A failed prolog or epilog drains its node, and one of the controller's stops the job
scheduler: slurm
covers: [sbatch]
pool: {like: hooks}
sharing: none
steps:
  - run: sbatch -Q -J fail-controller-prolog --no-requeue --wrap true; sbatch -Q -J fail-task-prolog -o out --wrap 'echo ran'; await-jobs
  - run: sbatch -Q -J prolog --comment=fail-prolog -w n1 --wrap true; sbatch -Q -J epilog --comment=fail-epilog -w n2 --wrap true
witness: {run: 'test $(sinfo -Nh -t drained | wc -l) = 2 && ! squeue -h -t running,completing | grep .', timeout: 60}
observe:
  - {name: the nodes, run: "sinfo -N -o '%N|%T|%E'", keep: hosts}
  - {name: the jobs, run: "squeue -t all -S i -O name:30,state,restartcnt,exit_code"}
  - {name: after the task prolog, run: cat out}

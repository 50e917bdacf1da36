title: sbatch's options come back as variables
scheduler: slurm
covers: [sbatch, sbatch --mem, sbatch --mem-per-cpu, sbatch --distribution, sbatch --mem-bind, sbatch --profile,
  sbatch --open-mode, sbatch --cpu-freq, sbatch --acctg-freq, sbatch --network, sbatch --oom-kill-step, sbatch --hint]
pool: {like: wide}
steps:
  - run: sbatch -Q -w n1 -o plain --wrap 'env | sort'
  - run: sbatch -Q -w n1 -o out.$ROW $VALUE --wrap 'env | sort'
    each: &requests [-n2 -c2 --mem=300 --distribution=plane=2, --ntasks-per-node=2 --mem-per-cpu=50 --hint=nomultithread,
      --ntasks-per-core=1 --ntasks-per-socket=2 -n2 -O, --mem-bind=local --profile=task --open-mode=append --oom-kill-step,
      --cpu-freq=high --acctg-freq=task=9 --network=x -A lab -L solver]
  - run: await-jobs
witness: {run: grep SLURM_MEM_PER_NODE out.1}
observe:
  - {name: beyond a plain job's, run: comm -13 plain out.$ROW, ignore: '_(JOB_?ID|TIME|PID|SLUID)\b', each: *requests}

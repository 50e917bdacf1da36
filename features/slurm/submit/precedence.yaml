title: The command line wins over a variable, and a variable over a directive
scheduler: slurm
covers: [sbatch]
pool: {like: wide}
steps:
  - run: printf '#!/bin/sh\n#SBATCH -t 1 -J script --mem=100 -c 2 --no-requeue --hint=nomultithread\n' > job
witness: {run: sbatch-record job | grep JobName=script}
observe:
  - name: the command
    run: env $VALUE job
    each: [sbatch-record, SBATCH_TIMELIMIT=2 sbatch-record, SBATCH_TIMELIMIT=2 sbatch-record -t 3,
      SBATCH_MEM_PER_CPU=200 sbatch-record, sbatch-record --mem-per-cpu=200, SBATCH_MEM_PER_CPU=200 sbatch-record --mem=300,
      SBATCH_REQUEUE=1 sbatch-record, sbatch-record --tres-per-task=cpu=4, SBATCH_TRES_PER_TASK=cpu=6 sbatch-record -c 4,
      sbatch-record --threads-per-core=2, sbatch-record --gpus=1 --cpus-per-gpu=4, SBATCH_NO_KILL=1 sbatch-record --no-kill=off]

title: One task of a held array is changed and released, and the others stay
scheduler: slurm
covers: [sbatch, sbatch --array, scontrol]
pool: {like: plain}
steps:
  - run: sbatch --parsable -H --array=1-4 -o out.%a --wrap 'echo $SLURM_ARRAY_TASK_ID $SLURM_JOB_NAME $SLURM_ARRAY_TASK_COUNT' > id
  - run: scontrol update job=$(<id)_2 name=changed && scontrol release $(<id)_2 && await-jobs -n changed
witness: {run: test -s out.2}
observe:
  - {name: what ran, run: grep . out.*}
  - {name: the array, run: "squeue --me -t all -r -S i -o '%K|%j|%T|%r'"}
  - {name: changing all of it, run: scontrol update job=$(<id) comment=late}
  - {name: releasing a range with a finished task, run: "scontrol release $(<id)_[2-3]"}

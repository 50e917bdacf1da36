title: A chain and a diamond of jobs run in their order
scheduler: slurm
covers: [sbatch, sbatch --dependency]
pool: {like: wide}
steps:
  - run: |
      job() { sbatch --parsable -J "$@" --wrap 'echo "$SLURM_JOB_NAME after ${SLURM_JOB_DEPENDENCY-nothing}" >> order'; }
      top=$(job top -H); left=$(job side --dependency=afterok:$top); right=$(job side --dependency=afterany:$top)
      job bottom --dependency=afterok:$left:$right && scontrol release $top && await-jobs
witness: {run: grep bottom order}
observe:
  - {name: the order, run: cut -d ' ' -f 1 order}
  - {name: what each was told, run: sort order}

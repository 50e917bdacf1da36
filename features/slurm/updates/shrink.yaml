title: A running job gives a node back
scheduler: slurm
covers: [scontrol, sacct]
pool: {like: managed}
steps:
  - run: >-
      sbatch --parsable -N2 -o out --wrap 'scontrol update job $SLURM_JOB_ID NumNodes=1; . ./slurm_job_*_resize.sh; srun echo
      task' > id
witness: {run: sacct -nX -j $(<id) -o state | grep -E 'COMPLETED|FAILED'}
observe:
  - {name: its output, run: cat out}
  - {name: the scripts, run: tail -n 20 slurm_job_*_resize.*sh}
  - {name: its records, run: 'sacct -DXP -j $(<id) -o JobID,State,NNodes,NCPUS,AllocTRES'}

title: A job can start once another has started, or some minutes later
scheduler: slurm
covers: [sbatch, sbatch --dependency, srun, srun --dependency]
pool: {like: wide}
steps:
  - run: |
      sbatch --parsable -H -J first --wrap 'await-files go; echo first >> order' > id
      sbatch -Q -J later --dependency=after:$(<id)+60 --wrap true; sbatch -Q -J at-once --dependency=after:$(<id) --wrap true
      scontrol release $(<id) && await-jobs -n at-once
witness: {run: squeue --me -t completed -ho %j | grep at-once}
observe:
  - {name: the jobs, run: "squeue --me -t all -S i -o '%j|%T|%r|%E'"}
  - name: srun waits too
    run: |
      srun -J waiting --dependency=afterok:$(<id) sh -c 'echo srun >> order' &
      until squeue --me -hn waiting | grep -q .; do sleep 0.2; done; touch go; wait $! && cat order

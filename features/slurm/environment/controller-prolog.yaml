title: The controller's prolog and epilog are told about a task of an array
scheduler: slurm
covers: [sbatch, sbatch --array]
pool: {like: hooks}
steps:
  - run: sbatch --parsable --array=4 -J named --comment=words --wrap 'kill -9 $$' > id && await-jobs
witness: {run: test -s /home/hooks/$(<id).controller-epilog}
observe:
  - {name: its environment, run: cat /home/hooks/$(<id).controller-$VALUE, each: [prolog, epilog]}

title: A node's prolog and epilog run as root, and are told about the job
scheduler: slurm
covers: [sbatch]
pool: {like: hooks}
steps:
  - run: sbatch --parsable -w n1 -J named --comment=words --gpus=2 -t5 --wrap 'exit 3' > id && await-jobs
witness: {run: test -s /home/hooks/$(<id).epilog}
observe:
  - {name: its environment, run: cat /home/hooks/$(<id).$VALUE, each: [prolog, epilog]}

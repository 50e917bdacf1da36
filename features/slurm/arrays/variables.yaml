title: Each task of an array knows its index and the array's bounds, and has its own file
scheduler: slurm
covers: [sbatch, sbatch --array]
pool: {like: plain}
steps:
  - run: sbatch --parsable --array=2-8:3 --wrap 'env | grep ^SLURM_ARRAY | sort' > id
  - run: sbatch -Q --array=1,14 -o 'list-%a-%3a-%b.txt' --wrap 'env | grep ^SLURM_ARRAY_TASK | sort' && await-jobs
witness: {run: grep TASK_ID=8 slurm-*_8.out}
observe:
  - {name: the files, run: ls *.out *.txt, mask: 'JOB\d+'}
  - {name: with a step, run: cat slurm-*.out, mask: 'JOB\d+'}
  - {name: from a list, run: cat list-*}

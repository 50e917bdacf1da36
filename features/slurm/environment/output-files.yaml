title: A batch job's output replaces or extends a file, or cannot be written
scheduler: slurm
covers: [sbatch, sbatch --output, sbatch --error, sbatch --open-mode]
pool: {like: plain}
steps:
  - run: mkdir files; cd files; echo earlier | tee default appended truncated locked > /dev/null; chmod 444 locked
  - run: cd files; sbatch -Q -J $ROW $VALUE --wrap 'echo out; echo err >&2'
    each: [--output=default, --output=appended --open-mode=append, --output=truncated --open-mode=truncate,
      --output=o --error=e, --output=same --error=same, --output=/dev/null --error=only-errors, --output=new/folder/out,
      --output=locked, --output=none]
  - run: await-jobs
witness: {run: grep out files/o}
observe:
  - {name: the files, run: "cd files; grep -r . | sort -s -t : -k 1,1"}
  - {name: how they ended, run: "squeue --me -t all -S i -O name,state,exit_code,reason"}

title: A job starts in the folder that it was submitted from or is given
scheduler: slurm
covers: [sbatch, sbatch --chdir]
pool: {like: plain}
steps:
  - run: |
      mkdir real 'with space' /tmp/alice.only-here; ln -s real link
      job() { sbatch -Q -o ~/"$@" --wrap 'pwd -P; echo "$PWD, from $SLURM_SUBMIT_DIR"'; }
      job relative --chdir=real/../real; job space --chdir='with space'; job missing --chdir=/nowhere
      (cd link; job linked); (cd /tmp/alice.only-here; job not-shared); await-jobs
witness: {run: grep real relative}
observe:
  - {name: the folder, run: cat $VALUE, each: [relative, space, missing, linked, not-shared]}

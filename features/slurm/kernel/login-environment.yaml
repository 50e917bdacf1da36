title: A job gets the worker's login environment in place of the submitter's
scheduler: slurm
covers: [sbatch, sbatch --get-user-env, sbatch --export]
pool: {like: guest}
steps:
  - {run: echo 'export FROM_PROFILE=yes BOTH=profile' >> .profile, node: n1}
  - run: FROM_SHELL=yes BOTH=shell sbatch -Q -o out.$ROW $VALUE --wrap env
    each: [--get-user-env, --export=NONE, '--export=BOTH,GIVEN=1', --export=NIL]
  - run: await-jobs -t pending,running,completing
witness: {run: grep SLURM_JOB_ID out.4, node: n1}
observe:
  - name: with
    run: grep -E '^(FROM_\w+|BOTH|GIVEN|HOME|USER|SHELL|PATH|SLURM_(GET_USER|EXPORT)_ENV)=' out.$ROW | sort
    each: [--get-user-env, NONE, a list, NIL]
    node: n1

title: A user's prolog and epilog run beside srun, with the step's command
scheduler: slurm
covers: [srun, srun --prolog, srun --epilog]
pool: {like: plain}
steps:
  - run: |
      printf '#!/bin/sh\necho "${0##*/} on $(hostname): $* ($SLURM_SCRIPT_CONTEXT, step $SLURM_STEP_ID)"\n' | tee before > after
      printf '#!/bin/sh\nexit 3\n' > failing; chmod +x before after failing
witness: {run: srun --prolog=./before true | grep before}
observe:
  - name: the scripts
    run: srun $VALUE echo the task
    each: [--prolog=./before --epilog=./after, --epilog=./failing, --prolog=./missing, --prolog=none --epilog=none]
  - {name: a prolog that fails, run: srun --prolog=./failing true 2>&1 | grep prolog}

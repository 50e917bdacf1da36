title: A user's task prolog sets and unsets variables and prints, around every task
scheduler: slurm
covers: [srun, srun --task-prolog, srun --task-epilog]
pool: {like: plain}
steps:
  - run: |
      script() { printf '#!/bin/sh\n%s\n' "$2" > $1; chmod +x $1; }
      script before 'echo "export A=task $SLURM_PROCID"; echo unset B; echo print from the prolog; echo ignored; echo export =; echo export C = 3'
      script after 'echo $SLURM_SCRIPT_CONTEXT $SLURM_PROCID $A >> ~/ended'; script failing 'exit 3'
witness: {run: srun --task-prolog=$HOME/before printenv A | grep task}
observe:
  - name: the scripts
    run: B=2 srun -N1 -l ${VALUE//=./=$PWD} sh -c 'echo "A is $A, B is $B, C is $C"'
    sort: true
    each: [-n2 --task-prolog=./before --task-epilog=./after, --task-prolog=./failing, --task-epilog=./failing,
      --task-prolog=./missing, --task-prolog=before]
  - {name: what the epilog saw, run: sort ended}

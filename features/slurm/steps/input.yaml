title: Standard input goes to all tasks, to one or to none, or comes from a file
scheduler: slurm
covers: [srun, srun --input]
pool: {like: plain}
steps:
  - run: echo shared > in
witness: {run: echo piped | srun cat | grep piped}
observe:
  - name: --input
    run: echo piped | srun -N1 -n2 -l --input=$VALUE sh -c '[ $SLURM_PROCID = 0 ] && [ "$0" = 1 ] || cat' $VALUE
    sort: true
    each: [all, none, "1", in, missing]
  - {name: every byte, run: "perl -e 'print map chr, 0..255 for 1..40' | srun cksum"}

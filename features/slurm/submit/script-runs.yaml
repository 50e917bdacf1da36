title: A script gets its arguments, its interpreter and its input, and is a copy
scheduler: slurm
covers: [sbatch, sbatch --input]
pool: {like: plain}
steps:
  - run: |
      printf '#!/bin/bash\nprintf "<%%s>" "$0" "$@"; echo; cat\n' > job; echo 'from a file' > in
      printf '#!/usr/bin/perl -l\nprint "perl @ARGV"\n' > perl; printf '#!/no/such/shell\n' > lost
      sbatch -Q -J arguments -o %x.out job 'two words' '' '*' --time=5 && sbatch -Q -J input -o %x.out --input=in job &&
        sbatch -Q -J no-input -o %x.out --input=missing job && sbatch -Q -o %x.out perl one && sbatch -Q -o %x.out lost
      echo changed > job; await-jobs
witness: {run: grep words arguments.out}
observe:
  - {name: the output, run: cat $VALUE.out, each: [arguments, input, no-input, perl, lost]}
  - {name: how they ended, run: "squeue --me -t all -S i -O name,state,exit_code,reason"}

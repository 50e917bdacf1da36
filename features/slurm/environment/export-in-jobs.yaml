title: A batch job's variables can come from a file, or be left out
scheduler: slurm
covers: [sbatch, sbatch --export, sbatch --export-file]
pool: {like: plain}
steps:
  - run: |
      printf 'A=from a file\0C=two\nlines\0' > variables; export A=1 B=2
      job() { sbatch -Q -o "$@" --wrap '/usr/bin/env -0 | /usr/bin/grep -zE "^([A-C]|HOME|SLURM_EXPORT_ENV)=" | /usr/bin/sort -z'; }
      job all --export=ALL && job nil --export=NIL && job file --export-file=variables && job descriptor --export-file=7 7< variables
      await-jobs
witness: {run: grep A=1 all}
observe:
  - {name: the variables, run: tr '\0\n' '\n~' < $VALUE, each: [all, nil, file, descriptor]}
  - {name: a mistake, run: sbatch -H --export-file=$VALUE --wrap true, each: [missing, "0", "9"]}

title: sbatch reads abbreviations, repeats and mistakes on its command line
scheduler: slurm
covers: [sbatch, sbatch --help, sbatch --usage, sbatch --version, sbatch --quiet, sbatch --parsable]
pool: {like: plain}
witness: {run: sbatch --version | grep slurm}
observe:
  - name: the options
    run: sbatch-record $VALUE
    each: [--job=short --wrap true, --no --wrap true, --nonsense --wrap true, -t5 -t6 --wrap true, -HJname --wrap true,
      --hold=yes --wrap true, --wrap true --time, --wrap true stray, --wrap=, --wrap true --wrap false]
  - name: what it says
    run: sbatch -H $VALUE --wrap true
    mask: '(?<=job )JOB\d*'
    each: [--quiet, --quiet --parsable, --quiet --verbose, --version]
  - {name: the options that it lists, run: sbatch $VALUE, each: [--usage, --help], names: '--[a-z][a-z-]+'}
  - {name: a status of its own for errors, run: SLURM_EXIT_ERROR=42 sbatch --time=never --wrap true}

title: A held job may ask for a list of variables, or for the login environment
scheduler: slurm
covers: [sbatch, sbatch --export, sbatch --get-user-env]
pool: {like: plain}
witness: {run: sbatch -H -v --export=NONE --wrap true 2>&1 | grep NONE}
observe:
  - name: the option
    run: set -o pipefail; sbatch -H -v $VALUE --wrap true 2>&1 | grep -E 'export|user-env|error|option .-|Submitted'
    mask: 'JOB\d+'
    each: [--export=NONE, "--export=A,B=2", "--export=ALL,B=2", "--export=NIL,A", "--export=NONE,A", --export=, --get-user-env,
      --get-user-env=10L]

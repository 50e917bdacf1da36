title: A warning signal is given by name or number, with a time and a target
scheduler: slurm
covers: [sbatch, sbatch --signal, sbatch --verbose]
pool: {like: plain}
witness: {run: sbatch -H --verbose --signal=USR1 --wrap true 2>&1 | grep USR1}
observe:
  - name: --signal
    run: set -o pipefail; sbatch -H --verbose --signal="$VALUE" --wrap true 2>&1 | grep -iE 'signal|error'
    each: [USR1, "SIGUSR2@30", "10@0", "B:term@120", "R:USR1", "RB:USR1@5", "USR1@65535", "USR1@65536", "USR1@-1", "USR1@", "0",
      "99", NOSUCH, "X:USR1", "B:"]

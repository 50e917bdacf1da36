title: Frequencies of CPUs and of sampling are checked at submission
scheduler: slurm
covers: [sbatch, sbatch --cpu-freq, sbatch --acctg-freq, sbatch --profile]
pool: {like: plain}
witness: {run: sbatch-record --cpu-freq=high --wrap true | grep -i freq}
observe:
  - name: --cpu-freq
    run: sbatch-record --cpu-freq=$VALUE --wrap true
    each: ["2400000", highm1, Performance, PowerSave, "low-high:OnDemand", low-high, "2000000-1000000:OnDemand",
      "low-high:UserSpace", turbo]
  - name: sampling
    run: set -o pipefail; sbatch -H -v $VALUE --wrap true 2>&1 | grep -iE 'freq|profile|error'
    each: ["--acctg-freq=task=5,energy=0", --acctg-freq=10, --acctg-freq=disk=5, --profile=all, "--profile=task,energy",
      "--profile=none,task", --profile=everything]

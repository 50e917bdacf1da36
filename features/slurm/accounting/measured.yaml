title: The time, memory and writes that a job uses reach the accounting
scheduler: slurm
covers: [sacct, sbatch --acctg-freq]
pool: {like: managed}
steps:
  - run: |
      echo '$text = "x" x 30e6; open FILE, ">written"; print FILE "x" x 2e6; close FILE; 1 while (times)[0] < 0.3; sleep 3' > work.pl
      sbatch --parsable --acctg-freq=task=1 --wrap 'perl work.pl & srun perl work.pl; wait' > id
witness: {run: 'test $(sacct -nP -j $(<id) -o State | grep -c COMPLETED) = 3', timeout: 60}
observe:
  # The amounts vary, so only whether there is one is compared.
  - name: the job, its script and its step
    run: |
      sacct -nP -j $(<id) -o $VALUE | awk '{ print /[1-9]/ ? "some" : /0/ ? "zero" : "empty" }' | xargs
    each: [UserCPU, TotalCPU, CPUTime, Elapsed, MaxRSS, AveRSS, MaxVMSize, MaxDiskWrite, TRESUsageInTot, TRESUsageOutMax]

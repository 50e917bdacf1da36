title: The peak memory and the CPU time of a job are recorded
scheduler: slurm
covers: [sbatch, sacct, sacct --noconvert]
pool: {like: guest}
steps:
  - run: |
      sbatch -Q --mem=200 --wrap 'dd if=/dev/zero bs=50M count=1 status=none | sleep 3; (ulimit -t 1; while :; do :; done); true'
      await-jobs
witness: {run: sacct -nX -o State | grep COMPLETED}
observe:
  - name: the batch step
    run: |
      IFS='|' read -r _ peak cpu tres < <(sacct -nP --noconvert -o JobID,MaxRSS,TotalCPU,TRESUsageInMax | grep batch)
      echo "PeakIsAtLeast50MB = $((peak >= 50 << 20))"; echo "PeakIsWithinTheLimit = $((peak <= 200 << 20))"
      [[ $cpu > 00:00.8 ]]; echo "CpuTimeIsCounted = $((!$?))"
      echo "Counted = $(sed 's/=[^,]*//g' <<< "$tres")"

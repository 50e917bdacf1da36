title: A step that passes its memory fails, and its job goes on
scheduler: slurm
covers: [srun, srun --mem, srun --oom-kill-step, sacct]
pool: {like: guest}
steps:
  - run: |
      cat > job.sh <<'EOF'
      task='exec 2> /dev/null; fill 100M; sleep $0; echo "Survived = yes"'
      srun --mem=32 sh -c "$task" 0; echo "Plain = $?"
      srun --mem=32 --oom-kill-step=1 sh -c "$task" 5; echo "WholeStep = $?"
      srun --mem=32 fill 8M; echo "Within = $?"
      EOF
      salloc -Q --mem=128 sh job.sh > out 2> err && await-jobs
witness: {run: sacct -nX -o State%20 | grep -E 'OUT_OF_MEMORY|COMPLETED|FAILED'}
observe:
  - {name: the steps, run: cat out}
  - {name: what srun said, run: cat err, sort: true, ignore: Step (created|creation), mask: '\d+ oom_kill events?'}
  - {name: the record, run: 'sacct -P -o JobID,State,ExitCode'}

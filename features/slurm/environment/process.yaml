title: A job's process has the user's identity, a clean signal state and no stray files
scheduler: slurm
covers: [sbatch, srun]
pool: {like: plain}
steps:
  - run: |
      cat > job <<'END'
      #!/bin/bash
      id -un; id -Gn; umask; nice; pwd; grep -E '^(Sig(Blk|Ign)|NoNewPrivs|CapEff|Cpus_allowed_list)' /proc/self/status
      ls /proc/self/fd | xargs; cat /proc/self/oom_score_adj; ps -o comm= -p $PPID
      END
      chmod +x job; nice -n 4 sbatch -Q -o batch job && nice -n 4 srun ./job > step; await-jobs
witness: {run: grep alice batch}
observe:
  - {name: the process, run: cat $VALUE, each: [batch, step]}

title: Thousands of jobs are submitted, queried, considered for a start, read back after a restart and removed
scheduler: slurm
pool: {single_node: true}
steps:
  - {submit: sleep.sbatch.j2, vars: {options: [--hold, --output=/dev/null]}}
  - {run: usage start, user: root}
  # An array is one record until a part of it is changed.
  - run: |
      seq 99 | xargs -P 2 -I % sbatch --quiet --job-name=% sleep.sbatch
      for _ in 1 2 3 4; do
          scontrol update job="$(sbatch --parsable --array=0-974 sleep.sbatch)_[1-974]" comment=apart || exit
      done
    timeout: 240
  - {run: usage submit, user: root}
  - run: for _ in $(seq 20); do squeue && sinfo || exit; done > /dev/null
    timeout: 240
  - {run: usage query, user: root}
  - run: seq 20 | xargs -P 4 -I % srun --quiet --mem=10 true
    timeout: 240
  - {run: usage match, user: root}
  - {restart: slurmctld}
  - wait: {run: '[ $(squeue -h --array | wc -l) = 4000 ]', timeout: 240}
  - {run: usage restart, user: root}
  - {run: scancel --user alice, timeout: 240}
  - wait: {run: '[ -z "$(squeue -h)" ]', timeout: 240}
  - {run: usage remove, user: root}
witness: {run: squeue -h --states=CANCELLED | grep -c .}
observe: {name: usage, run: cat /tmp/usage}

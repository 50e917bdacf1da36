title: scontrol shows a job in detail, and writes its script
scheduler: slurm
covers: [scontrol]
pool: {like: plain}
steps:
  - run: printf '#!/bin/sh\n#SBATCH -t 5\nsleep 600\n' > job; sbatch --parsable -H job one 'two words' > id
witness: {run: squeue -h -j $(<id) | grep PD}
observe:
  - name: running
    run: j=$(<id); eval "$VALUE"
    each:
      - scontrol -o show job $j
      - scontrol -d show jobid=$j
      - scontrol show job 9999
      - scontrol show job x
      - scontrol show job $j extra
      - scontrol write batch_script $j -
      - scontrol write batch_script $j && cat slurm-$j.sh
      - scontrol write batch_script $j /nowhere/x
      - scontrol write batch_script 1
      - scontrol show colours
      - scontrol frobnicate
      - scontrol -Q show job 9999
      - scontrol ping
      - scontrol errnumstr 2017
      - scontrol errnumstr 99999
      - printf 'oneliner\nshow hostlist a1,a2\n!!\nquit\n' | scontrol

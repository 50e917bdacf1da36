title: A crontab becomes jobs that wait for their time, and is listed and removed
scheduler: slurm
covers: [scrontab]
pool: {like: wide}
steps:
  - run: |
      cat > table <<'END'
      WORD=hello
      #SCRON -J leap -t 5 -p short
      #SCRON --comment=kept
      30 4 29 2 * echo $WORD
      0 0 29 feb * echo options are reset
      END
      scrontab table && squeue --me -ho %i -n leap > id
witness: {run: test -s id}
observe:
  - {name: the list, run: scrontab -l}
  - {name: the job, run: scontrol show job $(<id), ignore: Reason}
  - {name: its script, run: scontrol write batch_script $(<id) -}
  - {name: the queue, run: "squeue --me -S i -o '%j|%P|%l|%k'"}
  - {name: an update, run: scontrol update job=$(<id) comment=changed}
  - {name: cancelling without --cron, run: scancel $(<id)}
  - {name: cancelling, run: scancel --cron $(<id) && scrontab -l}
  - {name: another user's, run: scrontab -u root -l}
  - {name: removing, run: scrontab -r && squeue --me -h && scrontab -l}

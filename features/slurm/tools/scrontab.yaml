title: scrontab turns a table into recurring jobs
scheduler: slurm
covers: [scontrol, scancel, squeue, scrontab]
pool: {like: managed}
steps:
  - run: printf '#SCRON -t 5 -J yearly\n#SCRON -p short\n0 3 29 2 * echo hello\n' > table; scrontab table
witness: {run: squeue -h --me | grep PD}
observe:
  - {name: the table, run: scrontab -l}
  - {name: its job, run: scontrol show job $(squeue -h --me -o %i), mask: '\d{4}-02-29T03:\d\d:00|#-#-#T#:#:#'}
  - {name: cancelling, run: 'j=$(squeue -h --me -o %i); scancel $j; echo Status=$?; scancel --cron $j; scrontab -l'}
  - name: installing
    run: printf '%b\n' "$VALUE" | timeout 5 scrontab - 2>&1 | head -4; squeue -h --me -o '%j %P'
    each: ['@yearly true', '0 0 1 jan,jul * true', 61 * * * * true, '* * * true', '@sometimes true',
           '#SCRON -p nowhere\n@yearly true']
  - {name: removing, run: scrontab -r; squeue -h --me}

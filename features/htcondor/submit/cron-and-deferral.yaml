title: Schedules and times of deferral are checked
scheduler: htcondor
covers: [cron_day_of_month, cron_day_of_week, cron_hour, cron_minute, cron_month, cron_prep_time, cron_window,
  deferral_prep_time, deferral_time, deferral_window]
steps:
  - run: |
      echo 'executable = /bin/true' > base.sub
      condor_submit base.sub -dry-run base.ad -queue 1
witness: {run: grep -q ^JobUniverse base.ad}
observe:
  - name: the schedule
    each:
      - cron_minute = */15
      - cron_minute = 0-30/5, 45\ncron_hour = 8-17
      - cron_minute = 5,5
      - cron_minute = 60
      - cron_minute = 30-10
      - cron_minute = */0
      - cron_minute = often
      - cron_hour = -1
      - cron_day_of_month = 31\ncron_month = 2
      - cron_month = JAN
      - cron_day_of_week = 0,7
      - cron_minute = 0\ncron_prep_time = 60\ncron_window = 120
      - cron_minute = 0\nuniverse = scheduler
      - deferral_time = 4000000000
      - deferral_time = QDate + 60\ndeferral_window = 30\ndeferral_prep_time = 10
      - deferral_time = -5
      - deferral_time = "noon"
      - deferral_time = 4000000000\ndeferral_window = -1
      - deferral_time = 4000000000\nuniverse = scheduler
      - deferral_window = 30
    run: |
      { cat base.sub; printf '%b\nqueue\n' "$VALUE"; } > job.sub
      condor_submit job.sub -dry-run job.ad > /dev/null && comm -13 <(sort base.ad) <(sort job.ad)
    ignore: ^(QDate|EnteredCurrentStatus|JobSubmitFile)

title: The schedd works out a job's next time from its schedule
scheduler: htcondor
covers: [cron_hour, cron_minute, requirements]
pool: {like: policy}
steps:
  - submit: job.sub
    text: |
      executable = /bin/true
      log = job.log
      requirements = false
      cron_minute = 30
      cron_hour = 4
      queue cron_month, cron_day_of_month, cron_day_of_week from (
        7, 14, *
        *, *, 3
      )
witness: {run: "[ $(condor_q alice -af DeferralTime | grep -c '^[0-9]') = 2 ]"}
observe:
  - name: a date
    run: >-
      condor_q alice -constraint 'ProcId == 0' -af 'formatTime(DeferralTime, "month %m day %d hour %H minute %M")'
      'DeferralTime > QDate'
  - name: a weekday
    run: >-
      condor_q alice -constraint 'ProcId == 1' -af 'formatTime(DeferralTime, "%a hour %H minute %M")' 'DeferralTime - QDate <
      7 * 86460'

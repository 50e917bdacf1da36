title: The schedd works out a job's next time from its schedule
scheduler: htcondor
covers: [cron_day_of_month, cron_hour, cron_minute, cron_month, requirements]
pool: {like: policy}
steps:
  - submit: job.sub
    text: |
      executable = /bin/true
      log = job.log
      requirements = false
      cron_minute = 30-40/15
      cron_hour = 4, 4
      cron_day_of_month = 14
      cron_month = 7
      queue
witness: {run: "condor_q alice -af DeferralTime | grep -q '^[0-9]'", timeout: 60}
observe:
  - name: the time
    run: condor_q alice -af 'formatTime(DeferralTime, "month %m day %d hour %H minute %M")' 'DeferralTime > QDate'

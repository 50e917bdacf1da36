title: Periodic expressions and limits on time are parsed when the job is submitted
scheduler: htcondor
covers: [hold, allowed_execute_duration, allowed_job_duration, job_lease_duration, job_max_vacate_time, keep_claim_idle,
  max_job_retirement_time, next_job_start_delay, periodic_hold, periodic_hold_reason, periodic_hold_subcode, periodic_release,
  periodic_remove, periodic_vacate]
steps:
  - run: |
      echo 'executable = /bin/true' > base.sub
      condor_submit base.sub -dry-run base.ad -queue 1
witness: {run: grep -q ^JobUniverse base.ad}
observe:
  - name: the policy
    each:
      - periodic_hold = time() - QDate > 60\nperiodic_hold_reason = "slow"\nperiodic_hold_subcode = 2
      - periodic_hold = >
      - periodic_release = HoldReasonCode == 3
      - periodic_remove = yes
      - periodic_remove = 1 +
      - periodic_vacate = RemoteUserCpu > 60
      - hold = yes
      - hold = 0
      - hold = later
      - allowed_job_duration = 3600
      - allowed_job_duration = 60 * 60
      - allowed_job_duration = 1h
      - allowed_execute_duration = -1
      - job_lease_duration = 0
      - job_lease_duration = 5
      - job_lease_duration = 10 * RequestCpus
      - job_max_vacate_time = 30
      - max_job_retirement_time = 2 * 60
      - keep_claim_idle = 20
      - keep_claim_idle = 2 0
      - next_job_start_delay = 5
    run: |
      { cat base.sub; printf '%b\nqueue\n' "$VALUE"; } > job.sub
      condor_submit job.sub -dry-run job.ad > /dev/null && comm -13 <(sort base.ad) <(sort job.ad)
    ignore: ^(QDate|EnteredCurrentStatus|JobSubmitFile)

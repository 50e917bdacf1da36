title: The commands for retries and for a job's exit are combined into expressions
scheduler: htcondor
covers: [checkpoint_exit_code, leave_in_queue, max_retries, noop_job, noop_job_exit_code, noop_job_exit_signal, on_exit_hold,
  on_exit_hold_reason, on_exit_hold_subcode, on_exit_remove, retry_until, success_exit_code]
steps:
  - run: |
      echo 'executable = /bin/true' > base.sub
      condor_submit base.sub -dry-run base.ad -queue 1
witness: {run: grep -q ^JobUniverse base.ad}
observe:
  - name: the policy
    each:
      - max_retries = 3
      - max_retries = 0
      - max_retries = -1
      - max_retries = few
      - retry_until = 7
      - retry_until = ExitCode > 100 || ExitBySignal
      - retry_until = "done"
      - retry_until = (
      - success_exit_code = 2
      - success_exit_code = 256
      - max_retries = 2\nsuccess_exit_code = 1\nretry_until = 9\non_exit_remove = NumJobStarts > 1
      - 'max_retries = 2\non_exit_hold = ExitCode == 3 ? true : false'
      - on_exit_remove = ExitCode = 0
      - on_exit_hold = true\non_exit_hold_reason = "why"\non_exit_hold_subcode = 4
      - on_exit_hold_reason = not in quotes
      - leave_in_queue = JobStatus == 4
      - leave_in_queue = &&
      - checkpoint_exit_code = 85
      - checkpoint_exit_code = soon
      - noop_job = ProcId == 0\nnoop_job_exit_code = 3\nnoop_job_exit_signal = 9
    run: |
      { cat base.sub; printf '%b\nqueue\n' "$VALUE"; } > job.sub
      condor_submit job.sub -dry-run job.ad > /dev/null && comm -13 <(sort base.ad) <(sort job.ad)
    ignore: ^(QDate|EnteredCurrentStatus|JobSubmitFile)

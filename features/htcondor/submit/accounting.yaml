title: Groups, niceness and limits are checked and put into their usual form
scheduler: htcondor
covers: [accounting_group, accounting_group_user, concurrency_limits, concurrency_limits_expr, max_job_retirement_time,
  nice_user]
steps:
  - run: |
      echo 'executable = /bin/true' > base.sub
      condor_submit base.sub -dry-run base.ad -queue 1
witness: {run: grep -q ^JobUniverse base.ad}
observe:
  - name: the command
    each:
      - accounting_group = physics
      - accounting_group = physics.higgs\naccounting_group_user = bob
      - accounting_group_user = bob
      - accounting_group = two words
      - accounting_group = "physics"
      - accounting_group = physics\naccounting_group_user = bob@site.invalid
      - nice_user = true
      - nice_user = true\naccounting_group = physics
      - nice_user = true\nmax_job_retirement_time = 60
      - nice_user = very
      - concurrency_limits = Matlab
      - concurrency_limits = b:2, A:0.5 c.sub
      - concurrency_limits = a, a
      - concurrency_limits = a:many
      - concurrency_limits = a-b
      - concurrency_limits =
      - concurrency_limits_expr = strcat("net_", TARGET.Machine)
      - concurrency_limits = a\nconcurrency_limits_expr = "b"
    run: |
      { cat base.sub; printf '%b\nqueue\n' "$VALUE"; } > job.sub
      condor_submit job.sub -dry-run job.ad > /dev/null && comm -13 <(sort base.ad) <(sort job.ad)
    ignore: ^(QDate|EnteredCurrentStatus|JobSubmitFile)

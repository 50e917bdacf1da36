title: The rarer commands about the job's process go into the ad
scheduler: htcondor
covers: [coresize, dagman_log, encrypt_execute_directory, job_machine_attrs, job_machine_attrs_history_length, load_profile,
  manifest, manifest_dir, match_list_length, primary_unix_group, remote_initialdir, rendezvousdir, run_as_owner, stack_size,
  starter_debug, starter_log, want_job_networking]
steps:
  - run: |
      echo 'executable = /bin/true' > base.sub
      condor_submit base.sub -dry-run base.ad -queue 1
witness: {run: grep -q ^JobUniverse base.ad}
observe:
  - name: the command
    each:
      - coresize = 1000000
      - coresize = -1
      - coresize = 1G
      - stack_size = 16777216
      - stack_size = 16M
      - run_as_owner = false
      - run_as_owner = nobody
      - load_profile = true
      - remote_initialdir = /tmp
      - remote_initialdir = relative
      - rendezvousdir = /tmp
      - primary_unix_group = users
      - want_job_networking = false
      - encrypt_execute_directory = true
      - want_io_proxy = true
      - starter_debug = D_FULLDEBUG
      - starter_log = starter.log
      - manifest = true
      - manifest_dir = lists
      - match_list_length = 2
      - job_machine_attrs = Name, Cpus Name\njob_machine_attrs_history_length = 3
      - job_machine_attrs_history_length = -1
      - dagman_log = nodes.log
    run: |
      { cat base.sub; printf '%b\nqueue\n' "$VALUE"; } > job.sub
      condor_submit job.sub -dry-run job.ad > /dev/null && comm -13 <(sort base.ad) <(sort job.ad)
    ignore: ^(QDate|EnteredCurrentStatus|JobSubmitFile)

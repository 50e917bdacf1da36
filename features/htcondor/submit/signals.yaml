title: A signal is given by name or by number
scheduler: htcondor
covers: [hold_kill_sig, kill_sig, kill_sig_timeout, remove_kill_sig, want_graceful_removal]
steps:
  - run: |
      echo 'executable = /bin/true' > base.sub
      condor_submit base.sub -dry-run base.ad -queue 1
witness: {run: grep -q ^JobUniverse base.ad}
observe:
  - name: the signal
    each:
      - kill_sig = SIGUSR1
      - kill_sig = sigint
      - kill_sig = USR1
      - kill_sig = 10
      - kill_sig = 0
      - kill_sig = 99
      - kill_sig = -9
      - kill_sig = SIGXCPU
      - kill_sig = SIGNOTHING
      - remove_kill_sig = 12
      - remove_kill_sig = stop it
      - hold_kill_sig = SIGHUP
      - universe = scheduler\nhold_kill_sig = 3\nremove_kill_sig = SIGQUIT
      - kill_sig_timeout = 5
      - kill_sig_timeout = soon
      - want_graceful_removal = true
      - want_graceful_removal = NumJobStarts > 1
    run: |
      { cat base.sub; printf '%b\nqueue\n' "$VALUE"; } > job.sub
      condor_submit job.sub -dry-run job.ad > /dev/null && comm -13 <(sort base.ad) <(sort job.ad)
    ignore: ^(QDate|EnteredCurrentStatus|JobSubmitFile)

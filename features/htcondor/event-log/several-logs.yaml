title: Jobs append to a log that they share, or each has its own, and a second log gets the same events
scheduler: htcondor
covers: [log, dagman_log]
steps:
  - run: echo '...' > shared.log && mkdir folder && touch folder/real.log && ln -s folder/real.log link.log
  - submit: job.sub
    text: |
      executable = /bin/true
      universe = local
      dagman_log = second.log
      log = $(Item)
      queue in (shared.log, ./shared.log, own.log, link.log)
witness:
  - {run: "[ $(cat shared.log own.log link.log | grep -c '^005') = 4 ]", timeout: 60}
  - {run: 'jobs=$(condor_q alice -af JobStatus) && [ -z "$(tr -d 5 <<< "$jobs")" ]'}
observe:
  - name: the counts
    each: ['000', '001', '005']
    run: grep -c "^$VALUE " shared.log own.log folder/real.log second.log
  - {name: the files, run: stat -c '%A %U %n' *.log}

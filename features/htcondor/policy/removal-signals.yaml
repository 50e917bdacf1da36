title: A job on the access point is sent one signal for a hold and another for a removal
scheduler: htcondor
covers: [condor_rm, hold_kill_sig, kill_sig, remove_kill_sig, condor_hold]
steps:
  - run: |
      cat > job.sh <<'EOF' && chmod +x job.sh
      #!/bin/bash
      for signal in TERM USR1 USR2 HUP; do trap "echo got $signal >> $1; kill \$!; exit 1" $signal; done
      sleep 100 & echo ready > $1; wait
      EOF
      for universe in scheduler local; do printf 'universe = %s\ninclude : job.inc\nqueue in (held, removed)\n' $universe > job.$universe; done
      cat > job.inc <<'EOF'
      executable = job.sh
      arguments = out.$(universe).$(Item)
      kill_sig = SIGHUP
      hold_kill_sig = SIGUSR1
      remove_kill_sig = SIGUSR2
      log = job.log
      EOF
  - run: condor_submit job.scheduler && condor_submit job.local
  - wait: {run: '[ $(cat out.* | grep -c ready) = 4 ]', timeout: 60}
  - run: condor_hold -constraint 'Owner == "alice" && ProcId == 0' && condor_rm -constraint 'Owner == "alice" && ProcId == 1'
witness:
  - {log: job.log, matches: Job (terminated|was held|was aborted), count: 4, timeout: 60}
  - {run: 'jobs=$(condor_q alice -af JobStatus) && [ -z "$(tr -d 5 <<< "$jobs")" ]'}
  - {run: '[ $(cat out.* | grep -c got) = 4 ]'}
observe:
  - {name: the files, run: find * ! -name 'job.*' -printf '%M %p\n' | sort -k2}
  - {name: what they hold, run: "grep -rI --exclude='job.*' '' * | sort -s -t: -k1,1"}

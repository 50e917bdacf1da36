title: Daemons are turned off and on, and a restarted schedd keeps its jobs
scheduler: htcondor
covers: [
  condor_off, condor_reconfig, condor_restart, condor_on, condor_status, condor_q, condor_fetchlog, condor_preen,
  condor_config_val,
]
pool: {single_node: true}
sharing: none
steps:
  - submit: job.sub
    text: |
      executable = /bin/sleep
      transfer_executable = false
      arguments = 600
      log = job.log
      hold = true
      priority = $(Process)
      +Colour = "$CHOICE(Process, red, green, blue)"
      queue 3
witness:
  run: condor_q alice -af ProcId | grep -x 2
observe:
  - name: by a user
    each: [condor_off -startd, condor_reconfig, condor_restart -schedd]
    run: $VALUE
  - name: mistake
    each: [condor_off -daemon nosuch, condor_off -constraint false, condor_reconfig -nosuch]
    run: set -o pipefail; $VALUE 2>&1 | sed -n 1,3p
    user: root
  - name: 'off'
    run: condor_off -daemon startd && while condor_status -af Name | grep -q .; do sleep 0.3; done
    user: root
  - name: 'on'
    run: condor_on -daemon startd && until condor_status -af Name | grep .; do sleep 0.3; done
    user: root
  - name: restart
    run: |
      before=$(pgrep -xo condor_schedd)
      condor_restart -fast -daemon schedd
      until [ "$(pgrep -xo condor_schedd)" != "$before" ] && condor_q alice -af:j JobStatus Colour 2> /dev/null; do sleep 0.3; done
    user: root
  - name: a log
    run: condor_fetchlog -schedd "$(condor_status -schedd -af MyAddress)" SCHEDD | grep -c 'STARTING UP'
    user: root
  - name: condor_preen
    run: |
      cd "$(condor_config_val SPOOL)" && touch stray && condor_preen -verbose 2>&1 | grep stray; ls stray
      condor_preen -remove > /dev/null 2>&1; ls stray
    user: root

title: condor_config_val shows a setting raw, expanded, evaluated and with its origin
scheduler: htcondor
covers: [condor_config_val]
steps:
  - run: |
      cat > config <<'END'
      Base = 2
      Twice = $(Base) * 2
      MAX_JOBS_RUNNING = 7
      END
witness:
  run: condor_config_val -root-config config Twice
observe:
  - name: option
    each: [
      Twice Base, Twice NOSUCH, -raw Twice, -expand Twice, -evaluate Twice, -verbose Twice, -verbose MAX_JOBS_RUNNING,
      -default MAX_JOBS_RUNNING, -dump Twice, '-dump -expand ^Twi', -dump -verbose Twice, -dump nosuch_at_all, -config,
      '-macro $(Base)x', -mixedcase -dump Twice,
    ]
    run: condor_config_val -root-config config $VALUE
  - name: a written copy
    run: condor_config_val -root-config config -writeconfig:upgrade copy && grep -iE '^(Base|Twice|MAX_JOBS_RUNNING)' copy
  - name: a summary
    run: set -o pipefail; condor_config_val -root-config config -summary | grep -iE '^(Base|Twice|MAX_JOBS_RUNNING)'
  - name: a daemon's value
    each: [
      -schedd SUBSYSTEM, -master DAEMON_LIST, -collector SUBSYSTEM, -negotiator -verbose UID_DOMAIN, -schedd -raw LOCK,
      -schedd NOSUCH, -name nosuch.invalid -schedd LOG, -startd LOG,
    ]
    run: condor_config_val $VALUE

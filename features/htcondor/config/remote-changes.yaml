title: An admin changes a running daemon's settings, as far as its config allows
scheduler: htcondor
covers: [condor_config_val, condor_reconfig]
pool:
  single_node: true
  config:
    all: |
      ENABLE_RUNTIME_CONFIG = true
      ENABLE_PERSISTENT_CONFIG = true
      PERSISTENT_CONFIG_DIR = /etc/condor
      SETTABLE_ATTRS_ADMINISTRATOR = MAX_JOBS_PER_*
      ALLOW_CONFIG = root@*
      MAX_JOBS_PER_SUBMISSION = 50
sharing: none
steps:
  - run: printf 'executable = /bin/true\ntransfer_executable = false\nhold = true\n' > job.sub
witness:
  run: condor_config_val -schedd ENABLE_RUNTIME_CONFIG
observe:
  - name: refused to a user
    each: [-rset MAX_JOBS_PER_SUBMISSION=9, -set MAX_JOBS_PER_SUBMISSION=9]
    run: condor_config_val -schedd $VALUE
  - name: refused to root
    each: [-rset MAX_JOBS_RUNNING=1, -rset MAX_JOBS_PER_SUBMISSION]
    run: condor_config_val -schedd $VALUE
    user: root
  - name: change
    each: [
      -set MAX_JOBS_PER_SUBMISSION=2 2, -rset MAX_JOBS_PER_SUBMISSION=3 3, -runset MAX_JOBS_PER_SUBMISSION 2,
      -unset MAX_JOBS_PER_SUBMISSION 50,
    ]
    run: |
      set -- $VALUE; condor_config_val -schedd $1 $2 && condor_reconfig -daemon schedd || exit
      until [ "$(condor_config_val -schedd MAX_JOBS_PER_SUBMISSION)" = $3 ]; do sleep 0.2; done
      cd ~alice && runuser -u alice -- condor_submit -terse job.sub -queue 3
    user: root
  - name: a new file
    run: |
      echo 'SUBMIT_REQUIREMENT_NAMES = No
      SUBMIT_REQUIREMENT_No = false' > /etc/condor/config.d/99-closed.conf && condor_reconfig
      until condor_config_val -schedd SUBMIT_REQUIREMENT_No > /dev/null 2>&1; do sleep 0.2; done
    user: root
  - name: its effect
    run: condor_submit job.sub -queue 1

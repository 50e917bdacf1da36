title: Tools work on the queue of another access point
scheduler: htcondor
covers: [
  condor_transfer_data, condor_q, condor_prio, condor_qedit, condor_hold, condor_release, condor_rm, condor_config_val,
  condor_qusers, condor_history,
]
pool: {submit_nodes: 2, workers: 1}
sharing: none
steps:
  - run: >-
      echo spooled > input && printf 'executable = /bin/cat\ntransfer_executable = false\ninput = input\noutput =
      out\nqueue\n' > job.sub
  - run: condor_submit -remote ap2 job.sub && condor_submit -remote ap2 job.sub requirements=false
witness:
  run: condor_q -name ap2 -af JobStatus | xargs | grep -x '4 1'
observe:
  - name: tool
    each:
      - condor_q -af:j JobStatus
      - condor_q -name ap2 -pool cm -nobatch
      - condor_q -global -af:j GlobalJobId JobStatus
      - condor_transfer_data -name ap2 -constraint 'JobStatus == 4' && cat out
      - condor_prio -n ap2 -p 4 alice
      - condor_qedit -n ap2 -constraint 'JobStatus == 1' Size 1
      - condor_hold -name ap2 -constraint 'JobStatus == 1'
      - condor_release -name ap2 alice
      - condor_rm -name ap2 -constraint 'Size == 1'
      - condor_config_val -name ap2 -schedd HOSTNAME
      - condor_qusers -name ap2 -af User
    run: eval "$VALUE"
    mask: (?<=#)\d+\.0|(?<= 0 )\d\.\d
  - name: its history
    run: until condor_history -name ap2 -constraint 'Size == 1' -af:l JobStatus JobPrio | grep .; do sleep 0.3; done

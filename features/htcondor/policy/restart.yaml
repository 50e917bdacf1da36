title: Running, held and edited jobs, a factory and the priorities outlive a restart of their daemons
scheduler: htcondor
covers: [condor_qedit, condor_hold, condor_userprio]
pool: {workers: 1}
steps:
  - submit: running.sub
    text: |
      executable = /bin/sh
      transfer_executable = false
      should_transfer_files = yes
      arguments = "-c 'until [ -e /tmp/go ]; do sleep 0.5; done; echo finished'"
      output = out
      log = job.log
      queue
  - submit: waiting.sub
    text: |
      executable = /bin/true
      transfer_executable = false
      requirements = false
      max_materialize = 2
      +Colour = "$(Item)"
      queue in (red, green, blue)
  - wait: {log: job.log, matches: Job executing}
  - wait: {run: condor_q alice -af Colour | grep green}
  - run: condor_qedit -constraint 'Colour =?= "red"' Size 7 && condor_hold -constraint 'Colour =?= "red"' -reason kept -subcode 3
  - {run: 'condor_userprio -setfactor bob@lab 5 && condor_userprio -setceiling bob@lab 9', user: root, node: cm}
  - {restart: negotiator}
  - {restart: schedd, fast: true}
  - wait: {log: job.log, matches: Job reconnected, timeout: 60}
  - {run: touch /tmp/go, node: ep1}
witness: {run: condor_history alice -af ExitCode | grep .}
observe:
  - name: the running job ends, and was started once
    run: cat out; condor_history alice -af:ln ExitCode NumJobStarts
  - name: the others are as they were
    run: condor_q alice -af:ln Colour Size JobStatus HoldReason HoldReasonCode HoldReasonSubCode
  - name: the factory is as it was
    run: condor_q -factory -af:ln JobMaterializeNextProcId JobMaterializeLimit JobMaterializePaused
  - name: the priorities
    run: condor_userprio -allusers -modular -long | awk -v RS= '/bob@lab/' | grep -E '^(PriorityFactor|Ceiling) '

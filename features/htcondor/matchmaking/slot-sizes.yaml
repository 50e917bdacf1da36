title: A slot is cut to the request, rounded up
scheduler: htcondor
covers: [request_cpus, request_memory]
steps:
  - submit: job.sub
    text: |
      executable = /bin/sh
      transfer_executable = false
      arguments = "-c 'grep -E ""^(Cpus|Memory|SlotType|SlotWeight) "" $_CONDOR_MACHINE_AD'"
      output = out.$(Process)
      log = job.log
      queue request_cpus, request_memory from (
        1, 1
        1, 129
        2, TARGET.TotalMemory / 8
      )
witness: {log: job.log, matches: 'Job terminated\.', count: 3}
observe:
  - name: the slot
    each: ['0', '1', '2']
    run: sort out.$VALUE

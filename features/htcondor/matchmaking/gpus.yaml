title: Jobs get the GPUs that they ask for, and no others
scheduler: htcondor
covers: [request_gpus, require_gpus, condor_q, condor_status]
pool: {like: slots}
steps:
  - submit: job.sub
    text: |
      executable = /bin/sh
      transfer_executable = false
      arguments = "-c 'env | grep -E ""^(CUDA|_CONDOR_AssignedGPUs)"" | sort'"
      output = out.$(Process)
      log = job.log
      request_gpus = $(count)
      queue count in (0, 2, 3)
  - run: >-
      sed -i -e /^output/d -e 's/^queue.*/queue count in (1)/' job.sub && condor_submit job.sub 'require_gpus = Capability >
      99'
witness:
  run: '[ $(condor_history alice -af ProcId | wc -l) -ge 2 ]'
observe:
  - name: what a job saw
    each: ['0', '1']
    run: cat out.$VALUE
  - name: those that wait
    run: condor_q alice -af:l ProcId JobStatus NumJobMatches
    sort: true
  - name: the GPUs of a worker
    run: condor_status slot1@ep1 -af:ln TotalGPUs DetectedGPUs GPUs_Capability GPUs_DeviceName

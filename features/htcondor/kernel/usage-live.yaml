title: The memory of a running job is shown in the queue and in its slot
scheduler: htcondor
covers: [condor_q, condor_status]
pool: {like: guest}
steps:
  - submit: job.sub
    text: |
      executable = /bin/sh
      transfer_executable = false
      arguments = "-c 'dd if=/dev/zero bs=60M count=1 status=none | sleep 600'"
      request_memory = 128
      log = job.log
      queue
witness:
  - {run: condor_q alice -af 'MemoryUsage >= 60' | grep true}
  - {run: condor_status -constraint 'RemoteUser == "alice@batchlab"' -af 'MemoryUsage >= 60' | grep true}
observe:
  - {name: the queue, run: condor_q alice -af:ln 'MemoryUsage <= 128' 'ImageSize >= ResidentSetSize' 'isReal(RemoteUserCpu)'}
  - {name: the event, run: grep -o -m2 -E '\w+ of job \(\w+\)' job.log; condor_rm alice}

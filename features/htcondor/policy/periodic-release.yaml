title: A periodic expression releases a job that a policy held, but not one that its user held
scheduler: htcondor
covers: [on_exit_hold, periodic_release, requirements, condor_hold]
pool: {like: policy}
steps:
  - submit: job.sub
    text: |
      executable = /bin/true
      transfer_executable = false
      log = job.log
      requirements = false
      periodic_release = true
      queue
  - run: condor_hold alice
  - submit: job.2.sub
    text: |
      executable = /bin/true
      transfer_executable = false
      log = job.log
      on_exit_hold = NumJobStarts < 2
      periodic_release = HoldReasonCode == 3
      queue
  - submit: job.3.sub
    text: |
      executable = /bin/true
      transfer_executable = false
      log = job.log
      hold = true
      periodic_release = true
      queue
witness:
  - {log: job.log, matches: Job terminated\., count: 2, timeout: 60}
  - {run: 'jobs=$(condor_q alice -af JobStatus) && [ -z "$(tr -d 5 <<< "$jobs")" ]'}
observe:
  - name: the jobs
    run: >-
      for tool in condor_q condor_history; do $tool alice -af:lt ClusterId ProcId JobStatus NumJobStarts NumHolds
      HoldReasonCode ReleaseReason; done | sort | tr '\t' '\n'

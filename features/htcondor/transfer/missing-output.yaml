title: A job that does not write a listed output file is held
scheduler: htcondor
covers: [transfer_output_files]
steps:
  - submit: job.sub
    text: |
      executable = /bin/true
      transfer_executable = false
      should_transfer_files = yes
      transfer_output_files = result.txt
      log = job.log
      queue
witness:
  - {log: job.log, matches: Job was held, timeout: 60}
  - {run: condor_q alice -af JobStatus | grep -qx 5}
observe:
  - {name: the hold, run: condor_q alice -af HoldReasonCode HoldReasonSubCode HoldReason}
  - {name: the job, run: condor_q alice -json, ignore: NumJobMatches}
  - {name: the event log, run: 'sed ''/^040/,/^\.\.\./d'' job.log'}

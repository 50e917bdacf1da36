title: A job that does not write a listed output file is held
scheduler: htcondor
covers: [transfer_output_files]
steps:
  - submit: job.sub
    text: |
      executable = /bin/true
      transfer_output_files = result.txt
      log = job.log
      queue
witness: {log: job.log, matches: Job was held}
observe:
  - {name: the hold, run: condor_q alice -af HoldReasonCode HoldReasonSubCode HoldReason}
  - {name: the job, run: condor_q alice -json}
  - {name: the event log, run: cat job.log}
  - {name: the queue, run: condor_q -nobatch -totals | head -n 4}

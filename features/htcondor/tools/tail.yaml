title: condor_tail reads the output of a running job
scheduler: htcondor
covers: [condor_q, condor_tail]
steps:
  - submit: job.sub
    text: |
      executable = /bin/sh
      transfer_executable = false
      should_transfer_files = yes
      arguments = "-c 'echo aside > extra; echo secret > unlisted; echo trouble >&2; seq 5; exec sleep 600'"
      output = out
      error = err
      transfer_output_files = extra
      log = job.log
      queue
  - wait: {log: job.log, matches: Job executing}
witness:
  run: condor_tail $(condor_q alice -af ClusterId).0 | grep -x 5
observe:
  - name: tail
    each: [
      $id.0, $id, '-maxbytes 4 $id.0', '-no-stdout -stderr $id.0', '-no-stdout $id.0 extra', '-no-stdout $id.0 unlisted',
      $id.9,
    ]
    run: id=$(condor_q alice -af ClusterId); eval "condor_tail $VALUE"

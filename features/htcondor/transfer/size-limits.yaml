title: A job that would move more than its limit is held
scheduler: htcondor
covers: [transfer_input_files, transfer_output_remaps]
steps:
  - run: |
      cat > job.sh <<'EOF' && chmod +x job.sh
      #!/bin/bash
      head -c 2500000 /dev/zero > result
      EOF
      head -c 2500000 /dev/zero > big
  - submit: job.sub
    text: |
      executable = job.sh
      log = job.log
      transfer_input_files = big
      transfer_output_remaps = "result = result.$(Process)"
      queue max_transfer_input_mb, max_transfer_output_mb from (
        1, -1
        -1, 1
        RequestCpus*3, 3
      )
witness:
  - {log: job.log, matches: Job (terminated|was held|was aborted), count: 3, timeout: 60}
  - {run: 'jobs=$(condor_q alice -af JobStatus) && [ -z "$(tr -d 5 <<< "$jobs")" ]'}
observe:
  - name: the jobs
    run: >-
      for tool in condor_q condor_history; do $tool alice -af:lt ProcId JobStatus HoldReasonCode HoldReasonSubCode HoldReason;
      done | sort | tr '\t' '\n'
  - {name: the result within the limits, run: stat -c 'Size = %s' result.2}

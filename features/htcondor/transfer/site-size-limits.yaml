title: The site's limits hold unless the job has its own
scheduler: htcondor
covers: [transfer_output_remaps]
pool: {like: site}
steps:
  - run: |
      cat > job.sh <<'EOF' && chmod +x job.sh
      #!/bin/bash
      head -c $1 /dev/zero > result
      EOF
      head -c 3500000 /dev/zero > big && touch small
  - submit: job.sub
    text: |
      executable = job.sh
      log = job.log
      transfer_output_remaps = "result = result.$(Process)"
      queue transfer_input_files, arguments, max_transfer_input_mb from (
        big 1
        small 3500000
        big 1 10
      )
witness:
  - {log: job.log, matches: Job (terminated|was held|was aborted), count: 3, timeout: 60}
  - {run: 'jobs=$(condor_q alice -af JobStatus) && [ -z "$(tr -d 5 <<< "$jobs")" ]'}
observe:
  - name: the jobs
    run: >-
      for tool in condor_q condor_history; do $tool alice -af:lt ProcId JobStatus HoldReasonCode HoldReason; done | sort | tr
      '\t' '\n'

title: A grid job runs through another schedd, and its files come back
scheduler: htcondor
covers: [universe, environment, grid_resource, transfer_input_files, transfer_output_files]
pool: {like: cluster}
steps:
  - run: |
      cat > job.sh <<'EOF' && chmod +x job.sh
      #!/bin/bash
      echo "$1 $MINE $(cat in.txt)"; echo result > result; exit 3
      EOF
      echo hello > in.txt
  - submit: job.sub
    text: |
      executable = job.sh
      log = job.log
      universe = grid
      grid_resource = condor ap2 cm
      arguments = word
      environment = "MINE=1"
      transfer_input_files = in.txt
      transfer_output_files = result
      output = out
      +remote_ShouldTransferFiles = "YES"
      +remote_WhenToTransferOutput = "ON_EXIT"
      queue
witness:
  - {log: job.log, matches: Job terminated|Job was held, timeout: 60}
  - {run: 'jobs=$(condor_q alice -af JobStatus) && [ -z "$(tr -d 5 <<< "$jobs")" ]'}
observe:
  - {name: the files, run: find * ! -name 'job.*' -printf '%M %p\n' | sort -k2}
  - {name: what they hold, run: "grep -rI --exclude='job.*' '' * | sort -s -t: -k1,1"}
  - name: the jobs
    run: >-
      for tool in condor_q condor_history; do $tool alice -af:lt ProcId JobStatus ExitCode GridResource HoldReason; done |
      sort | tr '\t' '\n'

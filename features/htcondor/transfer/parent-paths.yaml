title: An input may lie above the initial folder, with and without relative paths
scheduler: htcondor
covers: [initialdir, transfer_input_files]
steps:
  - run: |
      cat > job.sh <<'EOF' && chmod +x job.sh
      #!/bin/bash
      find . -mindepth 1 ! -path './.*' ! -name '_condor*' -printf '%y %P\n' | sort
      EOF
      mkdir run && touch above.txt
  - submit: job.sub
    text: |
      executable = job.sh
      initialdir = run
      log = ../job.log
      transfer_input_files = ../above.txt
      output = out.$(Process)
      queue preserve_relative_paths in (false, true)
witness:
  - {log: job.log, matches: Job (terminated|was held|was aborted), count: 2, timeout: 60}
  - {run: 'jobs=$(condor_q alice -af JobStatus) && [ -z "$(tr -d 5 <<< "$jobs")" ]'}
observe:
  - {name: the sandbox, run: cat run/out.0}
  - name: the jobs
    run: >-
      for tool in condor_q condor_history; do $tool alice -af:lt ProcId JobStatus HoldReasonCode HoldReasonSubCode; done |
      sort | tr '\t' '\n'

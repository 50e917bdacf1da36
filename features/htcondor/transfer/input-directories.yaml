title: A folder is sent whole, or with a final slash only what is in it
scheduler: htcondor
covers: [transfer_input_files, transfer_output_files]
steps:
  - run: |
      cat > job.sh <<'EOF' && chmod +x job.sh
      #!/bin/bash
      find . -mindepth 1 ! -path './.*' ! -name '_condor*' -printf '%y %P\n' | sort
      EOF
      mkdir -p whole/sub whole/empty inner/sub far/away && touch whole/a whole/sub/b inner/c inner/sub/d far/away/e far/f
  - submit: job.sub
    text: |
      executable = job.sh
      log = job.log
      transfer_input_files = whole, inner/, far/away, $ENV(HOME)/far/f
      transfer_output_files = ""
      output = out
      queue
witness:
  - {log: job.log, matches: Job (terminated|was held|was aborted), timeout: 60}
  - {run: 'jobs=$(condor_q alice -af JobStatus) && [ -z "$(tr -d 5 <<< "$jobs")" ]'}
observe:
  - {name: the sandbox, run: cat out}
  - name: the jobs
    run: for tool in condor_q condor_history; do $tool alice -af:lt ProcId JobStatus HoldReason; done | sort | tr '\t' '\n'

title: Relative paths are kept in both directions
scheduler: htcondor
covers: [preserve_relative_paths, transfer_input_files, transfer_output_files]
steps:
  - run: |
      cat > job.sh <<'EOF' && chmod +x job.sh
      #!/bin/bash
      find . -mindepth 1 ! -path './.*' ! -name '_condor*' -printf '%y %P\n' | sort
      mkdir -p res/deep res/all; echo 1 > res/deep/one; echo 2 > res/deep/two; echo 3 > res/all/three
      EOF
      mkdir -p data/x/y data/z && touch data/x/y/a data/x/b data/x/unsent data/z/c absolute
  - submit: job.sub
    text: |
      executable = job.sh
      log = job.log
      preserve_relative_paths = true
      transfer_input_files = data/x/y/a, ./data/x/b, data/z/, $ENV(HOME)/absolute
      transfer_output_files = res/deep/one, res/all
      output = out
      queue
witness:
  - {log: job.log, matches: Job (terminated|was held|was aborted), timeout: 60}
  - {run: 'jobs=$(condor_q alice -af JobStatus) && [ -z "$(tr -d 5 <<< "$jobs")" ]'}
observe:
  - {name: the files, run: find out res ! -name 'job.*' -printf '%M %p\n' | sort -k2}
  - {name: what they hold, run: "grep -rI --exclude='job.*' '' out res | sort -s -t: -k1,1"}
  - name: the jobs
    run: for tool in condor_q condor_history; do $tool alice -af:lt ProcId JobStatus HoldReason; done | sort | tr '\t' '\n'

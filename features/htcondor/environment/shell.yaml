title: A shell command takes the place of an executable
scheduler: htcondor
covers: [shell, transfer_input_files]
requires: '>=24.4'
steps:
  - run: echo hello > in.txt
  - submit: job.sub
    text: |
      log = job.log
      shell = tr a-z A-Z < in.txt | tee copy && echo "job $(Process) in '$BATCH_SYSTEM'"; exit 3
      transfer_input_files = in.txt
      output = out
      queue
witness:
  - {log: job.log, matches: Job (terminated|was held|was aborted), timeout: 60}
  - {run: 'jobs=$(condor_q alice -af JobStatus) && [ -z "$(tr -d 5 <<< "$jobs")" ]'}
observe:
  - {name: the files, run: find * ! -name 'job.*' -printf '%M %p\n' | sort -k2}
  - {name: what they hold, run: "grep -rI --exclude='job.*' '' * | sort -s -t: -k1,1"}
  - name: the jobs
    run: >-
      for tool in condor_q condor_history; do $tool alice -af:lt ProcId JobStatus ExitCode Cmd Arguments; done | sort | tr
      '\t' '\n'

title: What a job leaves running is ended with it
scheduler: htcondor
steps:
  - run: |
      cat > job.sh <<'EOF' && chmod +x job.sh
      #!/bin/bash
      setsid sleep 100 > /dev/null 2>&1 < /dev/null &
      (nohup sleep 100 > /dev/null 2>&1 &)
      EOF
  - submit: job.sub
    text: |
      executable = job.sh
      log = job.log
      queue
witness:
  - {log: job.log, matches: Job (terminated|was held|was aborted)}
  - {run: 'jobs=$(condor_q alice -af JobStatus) && [ -z "$(tr -d 5 <<< "$jobs")" ]'}
observe:
  - name: the processes
    run: for try in $(seq 50); do pgrep -u alice -x sleep > /dev/null || exit 0; sleep 0.2; done; pgrep -u alice -xc sleep
    node: worker
  - name: the jobs
    run: for tool in condor_q condor_history; do $tool alice -af:lt ProcId JobStatus ExitCode; done | sort | tr '\t' '\n'

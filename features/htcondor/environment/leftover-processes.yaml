title: What a job leaves running is ended with it
scheduler: htcondor
covers: [requirements]
steps:
  - run: |
      cat > job.sh <<'EOF' && chmod +x job.sh
      #!/bin/bash
      sleep 100 &
      nohup sleep 100 > /dev/null 2>&1 &
      EOF
  - submit: job.sub
    text: |
      executable = job.sh
      log = job.log
      requirements = Machine == "ep1"
      queue
witness:
  - {log: job.log, matches: Job (terminated|was held|was aborted), timeout: 60}
  - {run: 'jobs=$(condor_q alice -af JobStatus) && [ -z "$(tr -d 5 <<< "$jobs")" ]'}
observe:
  - name: the processes
    run: for try in $(seq 50); do pgrep -r S -u alice -x sleep > /dev/null || exit 0; sleep 0.2; done; echo they live on
    node: ep1
  - name: the jobs
    run: for tool in condor_q condor_history; do $tool alice -af:lt ProcId JobStatus ExitCode; done | sort | tr '\t' '\n'

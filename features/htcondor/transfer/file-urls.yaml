title: The worker fetches inputs that are named by a URL
scheduler: htcondor
covers: [transfer_output_files]
steps:
  - run: |
      cat > job.sh <<'EOF' && chmod +x job.sh
      #!/bin/bash
      cmp shells /etc/shells && ls
      EOF
  - submit: job.sub
    text: |
      executable = job.sh
      log = job.log
      transfer_output_files = ""
      output = out.$(Process)
      queue transfer_input_files from (
        file:///etc/shells, file:///etc/passwd, file:///etc/shells
        file:///etc/missing
      )
witness:
  - {log: job.log, matches: Job (terminated|was held|was aborted), count: 2, timeout: 60}
  - {run: 'jobs=$(condor_q alice -af JobStatus) && [ -z "$(tr -d 5 <<< "$jobs")" ]'}
observe:
  - {name: the sandboxes, run: grep '' out.*}
  - name: the jobs
    run: >-
      for tool in condor_q condor_history; do $tool alice -af:lt ProcId JobStatus ExitCode HoldReasonCode HoldReasonSubCode
      HoldReason; done | sort | tr '\t' '\n'

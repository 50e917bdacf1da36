title: Inputs with the same name, or with the executable's, overwrite each other in a fixed order
scheduler: htcondor
covers: [transfer_output_files]
steps:
  - run: |
      cat > job.sh <<'EOF' && chmod +x job.sh
      #!/bin/bash
      cat same; ls
      EOF
      mkdir one two && echo one > one/same && echo two > two/same && printf '#!/bin/sh\necho impostor\n' > two/job.sh
  - submit: job.sub
    text: |
      executable = job.sh
      log = job.log
      transfer_output_files = ""
      output = out.$(Process)
      queue transfer_input_files from (
        one/same, two/same
        two/same, one/same, two/same, one/same
        one/same, two/job.sh
      )
witness:
  - {log: job.log, matches: Job (terminated|was held|was aborted), count: 3, timeout: 60}
  - {run: 'jobs=$(condor_q alice -af JobStatus) && [ -z "$(tr -d 5 <<< "$jobs")" ]'}
observe:
  - {name: the sandboxes, run: grep '' out.*}
  - name: the jobs
    run: for tool in condor_q condor_history; do $tool alice -af:lt ProcId JobStatus ExitCode HoldReason; done | sort | tr '\t' '\n'

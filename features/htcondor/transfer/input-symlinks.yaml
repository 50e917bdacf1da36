title: A link to a file is sent as the file, and a link to a folder or to nothing is not
scheduler: htcondor
covers: [transfer_output_files]
steps:
  - run: |
      cat > job.sh <<'EOF' && chmod +x job.sh
      #!/bin/bash
      find in* link* -printf '%y %p\n' 2> /dev/null | sort
      EOF
      mkdir real in-file in-folder in-dangling && echo text > real/file
      ln -s real/file link; ln -s real link-folder; ln -s ../real/file in-file/l; ln -s ../real in-folder/l; ln -s gone in-dangling/l
  - submit: job.sub
    text: |
      executable = job.sh
      log = job.log
      transfer_output_files = ""
      output = out.$(Process)
      queue transfer_input_files from (
        link, in-file
        link-folder
        in-folder
        in-dangling
      )
witness:
  - {log: job.log, matches: Job (terminated|was held|was aborted), count: 4, timeout: 60}
  - {run: 'jobs=$(condor_q alice -af JobStatus) && [ -z "$(tr -d 5 <<< "$jobs")" ]'}
observe:
  - {name: the sandboxes, run: grep '' out.*}
  - name: the jobs
    run: >-
      for tool in condor_q condor_history; do $tool alice -af:lt ProcId JobStatus HoldReasonCode HoldReasonSubCode HoldReason;
      done | sort | tr '\t' '\n'

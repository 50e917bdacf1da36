title: Inputs, outputs and the log are relative to the initial folder, and the executable is not
scheduler: htcondor
covers: [transfer_input_files]
steps:
  - run: |
      cat > job.sh <<'EOF' && chmod +x job.sh
      #!/bin/bash
      cat in.txt; echo result > result
      EOF
      mkdir run0 'run 1' && echo zero > run0/in.txt && echo one > 'run 1/in.txt'
  - submit: job.sub
    text: |
      executable = job.sh
      log = job.log
      transfer_input_files = in.txt
      output = out
      queue initialdir from (
        run0
        $ENV(HOME)/run 1/
      )
witness:
  - {run: "[ $(condor_history alice -af ExitCode | wc -l) = 2 ]", timeout: 60}
  - {run: 'jobs=$(condor_q alice -af JobStatus) && [ -z "$(tr -d 5 <<< "$jobs")" ]'}
observe:
  - {name: the files, run: find * ! -name 'job.*' -printf '%M %p\n' | sort -k2}
  - {name: what they hold, run: "grep -rI --exclude='job.*' '' * | sort -s -t: -k1,1"}
  - {name: whose ends each log has, run: "grep -o '^005 [^ ]*' run*/job.log", sort: true}
  - name: the jobs
    run: for tool in condor_q condor_history; do $tool alice -af:lt ProcId JobStatus Iwd UserLog Cmd; done | sort | tr '\t' '\n'

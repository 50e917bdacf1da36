title: Both syntaxes of arguments reach the program as the manual says
scheduler: htcondor
covers: [arguments]
steps:
  - run: |
      cat > job.sh <<'EOF' && chmod +x job.sh
      #!/bin/bash
      printf '[%s]\n' "$@"
      EOF
  - submit: job.sub
    text: |
      executable = job.sh
      log = job.log
      output = out.$(Process)
      queue arguments from (
        one \"two\" 'three'   back\slash * $HOME a;b
        "one ""two"" 'spacey ''quoted'' word' '' a' 'b back\slash größe"
        ""
      )
witness:
  - {log: job.log, matches: Job (terminated|was held|was aborted), count: 3, timeout: 60}
  - {run: 'jobs=$(condor_q alice -af JobStatus) && [ -z "$(tr -d 5 <<< "$jobs")" ]'}
observe:
  - {name: the arguments, run: grep '' out.*}
  - name: the jobs
    run: for tool in condor_q condor_history; do $tool alice -af:lt ProcId JobStatus Args Arguments; done | sort | tr '\t' '\n'

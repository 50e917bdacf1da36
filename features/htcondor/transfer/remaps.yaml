title: Outputs are renamed, moved and sent to folders that do not yet exist
scheduler: htcondor
covers: [transfer_output_files, transfer_output_remaps]
steps:
  - run: |
      cat > job.sh <<'EOF' && chmod +x job.sh
      #!/bin/bash
      for name in a b c d 'e=f' 'g h' unlisted; do echo "$name" > "$name"; done
      EOF
      mkdir there
  - submit: job.sub
    text: |
      executable = job.sh
      log = job.log
      transfer_output_files = a, b, c, d, e=f, g h
      transfer_output_remaps = "a = renamed; b=there/b; c = new/deep/c; d = $ENV(HOME)/absolute; e\=f = semi\;colon; g h = i j; unlisted = no;"
      queue
witness:
  - {log: job.log, matches: Job (terminated|was held|was aborted), timeout: 60}
  - {run: 'jobs=$(condor_q alice -af JobStatus) && [ -z "$(tr -d 5 <<< "$jobs")" ]'}
observe:
  - {name: the files, run: find * ! -name 'job.*' -printf '%M %p\n' | sort -k2}
  - {name: what they hold, run: "grep -rI --exclude='job.*' '' * | sort -s -t: -k1,1"}
  - name: the jobs
    run: for tool in condor_q condor_history; do $tool alice -af:lt ProcId JobStatus HoldReason; done | sort | tr '\t' '\n'

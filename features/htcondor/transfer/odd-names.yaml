title: Names with spaces, quotes, signs and accents pass both ways
scheduler: htcondor
covers: [transfer_input_files, transfer_output_files]
steps:
  - run: |
      cat > job.sh <<'EOF' && chmod +x job.sh
      #!/bin/bash
      mkdir back; cp in/* back; cp 'top level' 'new one'
      EOF
      mkdir in && echo top > 'top level'
      for name in 'a b' ' lead' 'größe' "it's" 'say"so' 'a,b' 'a;b' '$x' '*' -rf 'back\slash' 'a:b' "$(printf %0200d 0)"; do
        echo "$name" > "in/$name"
      done
  - submit: job.sub
    text: |
      executable = job.sh
      log = job.log
      transfer_input_files = in, top level
      transfer_output_files = back, new one
      queue
witness:
  - {log: job.log, matches: Job (terminated|was held|was aborted), timeout: 60}
  - {run: 'jobs=$(condor_q alice -af JobStatus) && [ -z "$(tr -d 5 <<< "$jobs")" ]'}
observe:
  - {name: what differs, run: diff -r in back && cat 'new one'}
  - name: the jobs
    run: for tool in condor_q condor_history; do $tool alice -af:lt ProcId JobStatus HoldReason; done | sort | tr '\t' '\n'

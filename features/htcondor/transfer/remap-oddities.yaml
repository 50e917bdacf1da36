title: Remaps that chain, repeat, collide or name a folder
scheduler: htcondor
covers: [transfer_output_files, transfer_output_remaps]
steps:
  - run: |
      cat > job.sh <<'EOF' && chmod +x job.sh
      #!/bin/bash
      echo a > a; echo b > b; mkdir folder; echo c > folder/c
      EOF
      mkdir chain twice collide folder
  - submit: job.sub
    text: |
      executable = job.sh
      log = ../job.log
      transfer_output_files = a, b, folder
      transfer_output_remaps = "$(remaps)"
      queue initialdir, remaps from (
        chain    a = b; b = z
        twice    a = first; a = second
        collide  a = same; b = same
        folder   folder = moved
      )
witness:
  - {log: job.log, matches: Job (terminated|was held|was aborted), count: 4, timeout: 60}
  - {run: 'jobs=$(condor_q alice -af JobStatus) && [ -z "$(tr -d 5 <<< "$jobs")" ]'}
observe:
  - {name: the files, run: find * ! -name 'job.*' -printf '%M %p\n' | sort -k2}
  - {name: what they hold, run: "grep -rI --exclude='job.*' '' * | sort -s -t: -k1,1"}
  - name: the jobs
    run: >-
      for tool in condor_q condor_history; do $tool alice -af:lt ProcId JobStatus HoldReasonCode HoldReason; done | sort | tr
      '\t' '\n'

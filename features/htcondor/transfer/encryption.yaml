title: Files are sent with and without encryption, by name or by pattern
scheduler: htcondor
covers: [dont_encrypt_input_files, dont_encrypt_output_files, encrypt_input_files, encrypt_output_files, transfer_input_files]
steps:
  - run: |
      cat > job.sh <<'EOF' && chmod +x job.sh
      #!/bin/bash
      cat a.key b.dat c.dat > out.key; cat b.dat > out.dat
      EOF
      echo a > a.key && echo b > b.dat && echo c > c.dat
  - submit: job.sub
    text: |
      executable = job.sh
      log = job.log
      transfer_input_files = a.key, b.dat, c.dat
      encrypt_input_files = *.key, c.dat
      dont_encrypt_input_files = b.dat, c.dat
      encrypt_output_files = out.key
      dont_encrypt_output_files = *.dat
      queue
witness:
  - {log: job.log, matches: Job (terminated|was held|was aborted), timeout: 60}
  - {run: 'jobs=$(condor_q alice -af JobStatus) && [ -z "$(tr -d 5 <<< "$jobs")" ]'}
observe:
  - {name: the files, run: find out* ! -name 'job.*' -printf '%M %p\n' | sort -k2}
  - {name: what they hold, run: "grep -rI --exclude='job.*' '' out* | sort -s -t: -k1,1"}
  - name: the jobs
    run: >-
      for tool in condor_q condor_history; do $tool alice -af:lt ProcId JobStatus EncryptInputFiles DontEncryptOutputFiles
      HoldReason; done | sort | tr '\t' '\n'

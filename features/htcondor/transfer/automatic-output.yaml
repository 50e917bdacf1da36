title: New and changed files at the top of the sandbox come back, and no others
scheduler: htcondor
covers: [output, error, transfer_input_files]
steps:
  - run: |
      cat > job.sh <<'EOF' && chmod +x job.sh
      #!/bin/bash
      echo out; echo err >&2; echo new > new.txt; echo more >> changed.txt; rm deleted.txt
      mkdir folder; echo deep > folder/deep.txt; echo hidden > .hidden; : > empty.txt
      EOF
      mkdir in && for name in same changed deleted; do echo $name > in/$name.txt; done
  - submit: job.sub
    text: |
      executable = job.sh
      log = job.log
      transfer_input_files = in/same.txt, in/changed.txt, in/deleted.txt
      output = out
      error = err
      queue
witness:
  - {log: job.log, matches: Job (terminated|was held|was aborted), timeout: 60}
  - {run: 'jobs=$(condor_q alice -af JobStatus) && [ -z "$(tr -d 5 <<< "$jobs")" ]'}
observe:
  - {name: the files, run: find * ! -name 'job.*' -printf '%M %p\n' | sort -k2}
  - {name: what they hold, run: "grep -rI --exclude='job.*' '' * | sort -s -t: -k1,1"}
  - {name: the hidden file, run: cat .hidden}
  - name: the whole record
    run: condor_history alice -long
    ignore: SpooledOutputFiles|NumJobMatches

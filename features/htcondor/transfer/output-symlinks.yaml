title: Links that a job leaves come back as files, or not at all
scheduler: htcondor
steps:
  - run: |
      cat > job.sh <<'EOF' && chmod +x job.sh
      #!/bin/bash
      echo text > file; mkdir folder; echo deep > folder/deep
      case $1 in
        file) ln -s file made; ln file hard ;;
        folder) ln -s folder made ;;
        dangling) ln -s gone made ;;
      esac
      EOF
      mkdir file folder dangling
  - submit: job.sub
    text: |
      executable = job.sh
      log = ../job.log
      arguments = $(initialdir)
      queue initialdir in (file, folder, dangling)
witness:
  - {log: job.log, matches: Job (terminated|was held|was aborted), count: 3, timeout: 60}
  - {run: 'jobs=$(condor_q alice -af JobStatus) && [ -z "$(tr -d 5 <<< "$jobs")" ]'}
observe:
  - {name: the files, run: find * ! -name 'job.*' -printf '%M %p\n' | sort -k2}
  - {name: what they hold, run: "grep -rI --exclude='job.*' '' * | sort -s -t: -k1,1"}
  - name: the jobs
    run: >-
      for tool in condor_q condor_history; do $tool alice -af:lt ProcId JobStatus HoldReasonCode HoldReasonSubCode HoldReason;
      done | sort | tr '\t' '\n'

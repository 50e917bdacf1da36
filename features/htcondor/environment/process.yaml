title: A job's process has its user, umask, limits, priority, signals and open files
scheduler: htcondor
steps:
  - run: |
      cat > job.sh <<'EOF' && chmod +x job.sh
      #!/bin/bash
      echo "User = $(id -un)"; echo "Groups = $(id -Gn)"; echo "Umask = $(umask)"; echo "Nice = $(nice)"; echo "Program = $0"
      echo "OomScore = $(< /proc/self/oom_score_adj)"
      echo "Parent = $(< /proc/$PPID/comm)"
      [ "$(ps -o sid= $$)" -eq $$ ] && echo 'Leads = its session'
      sed -En 's/^(SigBlk|SigIgn|NoNewPrivs|CapEff):\s*/\1 = /p' /proc/self/status
      prlimit --raw --noheadings -o RESOURCE,SOFT,HARD | sed 's/ / = /'
      for fd in 0 1 2 3 4 5 6 7 8 9; do [ -e /proc/$$/fd/$fd ] && echo "Fd$fd = $(readlink /proc/$$/fd/$fd)"; done
      EOF
  - submit: job.sub
    text: |
      executable = job.sh
      log = job.log
      output = out
      error = err
      queue
witness:
  - {log: job.log, matches: Job (terminated|was held|was aborted), timeout: 60}
  - {run: 'jobs=$(condor_q alice -af JobStatus) && [ -z "$(tr -d 5 <<< "$jobs")" ]'}
observe:
  - {name: the process, run: cat out err}

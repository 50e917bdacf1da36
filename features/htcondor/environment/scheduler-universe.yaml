title: A scheduler job is started by the schedd itself
scheduler: htcondor
covers: [universe, environment, initialdir, input]
steps:
  - run: |
      cat > job.sh <<'EOF' && chmod +x job.sh
      #!/bin/bash
      echo "Parent = $(< /proc/$PPID/comm)"; echo "Place = $PWD"; echo "Umask = $(umask)"; echo "Nice = $(nice)"; echo "Input = $(cat)"
      echo "Core = $(ulimit -c)"; env | sed -E 's/(SESSION|INHERIT)=.*/\1=set/; s/=/ = /' | sort; echo warning >&2; exit 3
      EOF
      mkdir run && echo hello > run/in
  - submit: job.sub
    text: |
      executable = job.sh
      universe = scheduler
      initialdir = run
      log = ../job.log
      environment = "MINE=1"
      input = in
      output = out
      error = err
      queue
witness:
  - {log: job.log, matches: Job (terminated|was held|was aborted), timeout: 60}
  - {run: 'jobs=$(condor_q alice -af JobStatus) && [ -z "$(tr -d 5 <<< "$jobs")" ]'}
observe:
  - {name: what it saw, run: cat run/out run/err}
  - {name: the log, run: cat job.log}
  - name: the jobs
    run: >-
      for tool in condor_q condor_history; do $tool alice -af:lt ProcId JobStatus ExitCode NumJobStarts; done | sort | tr '\t'
      '\n'

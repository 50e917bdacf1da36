title: The site wraps each job, and sets its variables, priority and address space
scheduler: htcondor
covers: [environment]
pool: {like: site}
steps:
  - run: |
      cat > job.sh <<'EOF' && chmod +x job.sh
      #!/bin/bash
      env | grep -E '^SITE|THREADS' | sed 's/=/ = /' | sort
      echo "Nice = $(nice)"; echo "AddressSpace = $(ulimit -v)"; stat -c 'Sandbox = %a' .
      EOF
  - submit: job.sub
    text: |
      executable = job.sh
      log = job.log
      arguments = a b
      environment = "SITE_SHARED=mine"
      +Niceness = 7
      +AddressSpace = 500
      output = out
      queue
witness:
  - {log: job.log, matches: Job (terminated|was held|was aborted), timeout: 60}
  - {run: 'jobs=$(condor_q alice -af JobStatus) && [ -z "$(tr -d 5 <<< "$jobs")" ]'}
observe:
  - {name: what it saw, run: cat out}

title: The submitter's variables reach the job, below those of the submit file
scheduler: htcondor
covers: [environment, getenv]
steps:
  - run: |
      cat > job.sh <<'EOF' && chmod +x job.sh
      #!/bin/bash
      env | grep -E '^(V_|PATH=|TMPDIR=|OMP_NUM_THREADS=|_CONDOR_SLOT=)' | sed 's/=/ = /' | sort
      EOF
      cat > job.sub <<'EOF'
      executable = job.sh
      environment = "V_BOTH=file"
      getenv = true
      output = out
      log = job.log
      queue
      EOF
  - run: V_BOTH=shell V_ODD="a 'b' \"c\";d" V_MACRO='$(Process)' OMP_NUM_THREADS=64 TMPDIR=/tmp condor_submit job.sub
witness:
  - {log: job.log, matches: Job (terminated|was held|was aborted), timeout: 60}
  - {run: 'jobs=$(condor_q alice -af JobStatus) && [ -z "$(tr -d 5 <<< "$jobs")" ]'}
observe:
  - {name: the variables, run: cat out}

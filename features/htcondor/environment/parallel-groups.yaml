title: A parallel job has groups of nodes, and ends when its first node does
scheduler: htcondor
covers: [machine_count]
pool: {like: cluster}
steps:
  - run: |
      cat > job.sh <<'EOF' && chmod +x job.sh
      #!/bin/bash
      [ $_CONDOR_PROCNO = 0 ] || exec sleep 100
      echo "$1 of $_CONDOR_NPROCS"; exit 7
      EOF
  - submit: job.sub
    text: |
      executable = job.sh
      log = job.log
      universe = parallel
      machine_count = 1
      output = out.$(Node)
      queue arguments in (leader, worker)
witness:
  - {log: job.log, matches: Job terminated|Job was held, timeout: 60}
  - {run: 'jobs=$(condor_q alice -af JobStatus) && [ -z "$(tr -d 5 <<< "$jobs")" ]'}
observe:
  - {name: the leader, run: cat out.0; grep -A1 'Job terminated' job.log}

title: A parallel job has groups of nodes, and ends when its first node does
scheduler: htcondor
covers: [machine_count]
pool: {like: cluster}
steps:
  - run: |
      cat > job.sh <<'EOF' && chmod +x job.sh
      #!/bin/bash
      chirp=$(condor_config_val LIBEXEC)/condor_chirp
      if [ $_CONDOR_PROCNO != 0 ]; then $chirp set_job_attr Node$_CONDOR_PROCNO "\"$1\""; exec sleep 100; fi
      until $chirp get_job_attr Node1 | grep worker; do sleep 1; done; exit 7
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
  - {log: job.log, matches: Job terminated|Job was held}
  - {run: 'jobs=$(condor_q alice -af JobStatus) && [ -z "$(tr -d 5 <<< "$jobs")" ]'}
observe:
  - {name: the leader, run: cat out.0; grep -A1 'Job terminated' job.log}

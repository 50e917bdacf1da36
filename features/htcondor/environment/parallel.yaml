title: The nodes of a parallel job start together, and each knows its number
scheduler: htcondor
covers: [universe, machine_count]
pool: {like: cluster}
steps:
  - run: |
      cat > job.sh <<'EOF' && chmod +x job.sh
      #!/bin/bash
      echo "Node = $1"; env | grep -E '^_CONDOR_(PROCNO|NPROCS|REMOTE_SPOOL_DIR)=' | sed 's/=/ = /' | sort; exit $(($1 + 4))
      EOF
  - submit: job.sub
    text: |
      executable = job.sh
      log = job.log
      universe = parallel
      machine_count = 3
      arguments = $(Node)
      output = out.$(Node)
      +ParallelShutdownPolicy = "WAIT_FOR_ALL"
      queue
witness:
  - {log: job.log, matches: Job (terminated|was held|was aborted), timeout: 60}
  - {run: 'jobs=$(condor_q alice -af JobStatus) && [ -z "$(tr -d 5 <<< "$jobs")" ]'}
observe:
  - name: the nodes
    run: cat out.*
    mask: spool/\d+
  - name: the events
    run: sed -En '/^0(06|40)/d; s/^([0-9]{3}) \S+ \S+ \S+/\1/p' job.log
    sort: true
    ignore: MPI_job
  - name: the jobs
    run: for tool in condor_q condor_history; do $tool alice -af:lt ProcId JobStatus MinHosts MaxHosts; done | sort | tr '\t' '\n'

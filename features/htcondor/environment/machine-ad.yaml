title: A job reads its slot's ad, and its thread counts follow the cores that it got
scheduler: htcondor
covers: [environment, request_cpus, request_memory]
steps:
  - run: |
      cat > job.sh <<'EOF' && chmod +x job.sh
      #!/bin/bash
      grep -E '^(Cpus|Memory|TotalSlotCpus|TotalSlotMemory|SlotType|SlotWeight|UidDomain|RemoteOwner|Start|Rank|Machine) ' "$_CONDOR_MACHINE_AD" | sort
      env | grep -E 'THREAD|CPU|CORES|PROCS|PARALLEL' | sed 's/=/ = /' | sort
      EOF
  - submit: job.sub
    text: |
      executable = job.sh
      log = job.log
      request_cpus = 2
      request_memory = 200
      environment = "MKL_NUM_THREADS=7"
      output = out
      queue
witness:
  - {log: job.log, matches: Job (terminated|was held|was aborted), timeout: 60}
  - {run: 'jobs=$(condor_q alice -af JobStatus) && [ -z "$(tr -d 5 <<< "$jobs")" ]'}
observe:
  - {name: the slot, run: cat out}
  - name: what was provided
    run: condor_history alice -af:ln CpusProvisioned MemoryProvisioned
    keep: usage

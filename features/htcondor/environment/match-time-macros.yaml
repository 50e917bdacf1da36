title: Attributes of the matched slot are put into the job, and one that is missing holds it
scheduler: htcondor
covers: [request_memory, transfer_input_files]
# In 23.9, a macro that cannot be expanded may kill the schedd, and so spoil a shared pool.
sharing: none
steps:
  - run: |
      cat > job.sh <<'EOF' && chmod +x job.sh
      #!/bin/bash
      echo "$@"; cat data.LINUX
      EOF
      echo data > data.LINUX && mv job.sh job.LINUX
  - submit: job.sub
    text: |
      log = job.log
      executable = job.$$(OpSys)
      transfer_input_files = data.$$(OpSys)
      request_memory = 256
      +Mine = 5
      output = out.$(Process).$$(OpSys)
      queue arguments from (
        $$(OpSys) $$(Unset:default) $$([TARGET.TotalCpus*0.5]) $$([MY.Mine+1]) $$(DOLLARDOLLAR)
        $$(Unset)
        $$([1+])
      )
witness:
  - {log: job.log, matches: Job (terminated|was held|was aborted), count: 3, timeout: 60}
  - {run: 'jobs=$(condor_q alice -af JobStatus) && [ -z "$(tr -d 5 <<< "$jobs")" ]'}
observe:
  - {name: the files, run: find out.0* ! -name 'job.*' -printf '%M %p\n' | sort -k2}
  - {name: what they hold, run: "grep -rI --exclude='job.*' '' out.0* | sort -s -t: -k1,1"}
  - name: the jobs
    run: >-
      for tool in condor_q condor_history; do $tool alice -af:lt ProcId JobStatus MATCH_OpSys MATCH_EXP_Args HoldReasonCode
      HoldReason; done | sort | tr '\t' '\n'

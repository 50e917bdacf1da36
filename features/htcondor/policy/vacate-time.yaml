title: A job that ignores its signal is killed when its time to vacate is over
scheduler: htcondor
covers: [job_max_vacate_time, requirements, stream_output, condor_vacate_job]
steps:
  - run: |
      cat > job.sh <<'EOF' && chmod +x job.sh
      #!/bin/bash
      trap 'echo warned' TERM
      echo ready; for second in $(seq 100); do sleep 1; done
      EOF
  - submit: job.sub
    text: |
      executable = job.sh
      log = job.log
      job_max_vacate_time = 3
      requirements = NumJobStarts == 0
      output = out
      stream_output = true
      queue
  - wait: {run: grep -q ready out, timeout: 60}
  - run: condor_vacate_job alice
witness:
  - {log: job.log, matches: Job was evicted, timeout: 60}
  - {run: condor_q alice -af JobStatus | grep -qx 1, timeout: 60}
observe:
  - {name: the files, run: find * ! -name 'job.*' -printf '%M %p\n' | sort -k2}
  - {name: what they hold, run: "grep -rI --exclude='job.*' '' * | sort -s -t: -k1,1"}
  - name: the jobs
    run: >-
      for tool in condor_q condor_history; do $tool alice -af:lt ProcId JobStatus NumJobStarts VacateReasonCode; done | sort |
      tr '\t' '\n'

title: Without the proxy a job can make only delayed updates
scheduler: htcondor
covers: [condor_chirp]
steps:
  - run: |
      cat > job.sh <<'EOF' && chmod +x job.sh
      #!/bin/bash
      chirp() { echo "chirp $*"; $(condor_config_val LIBEXEC)/condor_chirp "$@" 2>&1; echo "status $?"; }
      chirp set_job_attr_delayed ChirpLate '"seen"'; chirp set_job_attr Progress 1; chirp ulog hello
      EOF
  - submit: job.sub
    text: |
      executable = job.sh
      log = job.log
      output = out
      queue
witness:
  - {log: job.log, matches: Job (terminated|was held|was aborted), timeout: 60}
  - {run: 'jobs=$(condor_q alice -af JobStatus) && [ -z "$(tr -d 5 <<< "$jobs")" ]'}
observe:
  - {name: the answers, run: cat out}
  - name: the jobs
    run: for tool in condor_q condor_history; do $tool alice -af:lt ProcId JobStatus ChirpLate Progress; done | sort | tr '\t' '\n'

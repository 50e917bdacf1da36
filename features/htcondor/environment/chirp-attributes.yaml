title: A running job reads and sets its attributes, and writes to its log
scheduler: htcondor
covers: [condor_chirp]
steps:
  - run: |
      cat > job.sh <<'EOF' && chmod +x job.sh
      #!/bin/bash
      chirp() { echo "chirp $*"; $(condor_config_val LIBEXEC)/condor_chirp "$@" 2>&1; echo "status $?"; }
      chirp get_job_attr Project; chirp get_job_attr Unset; chirp get_job_attr RequestCpus
      chirp set_job_attr Progress 50; chirp get_job_attr Progress; chirp set_job_attr Note '"two words"'
      chirp set_job_attr Broken '1 +'; chirp set_job_attr_delayed ChirpLate 7; chirp get_job_attr_delayed ChirpLate
      chirp set_job_attr_delayed Unprefixed 7; chirp ulog 'half way'; chirp nonsense
      EOF
  - submit: job.sub
    text: |
      executable = job.sh
      log = job.log
      want_io_proxy = true
      +Project = "higgs"
      output = out
      queue
witness:
  - {log: job.log, matches: Job (terminated|was held|was aborted), timeout: 60}
  - {run: 'jobs=$(condor_q alice -af JobStatus) && [ -z "$(tr -d 5 <<< "$jobs")" ]'}
observe:
  - {name: the answers, run: cat out}
  - name: the jobs
    run: >-
      for tool in condor_q condor_history; do $tool alice -af:lt ProcId JobStatus Progress Note Broken ChirpLate Unprefixed;
      done | sort | tr '\t' '\n'
  - {name: the log, run: grep ^008 job.log}

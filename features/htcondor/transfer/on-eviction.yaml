title: An evicted job starts again with the files that it had written
scheduler: htcondor
covers: [erase_output_and_error_on_restart, should_transfer_files, when_to_transfer_output, condor_vacate_job]
steps:
  - run: |
      cat > job.sh <<'EOF' && chmod +x job.sh
      #!/bin/bash
      if [ -e state ]; then echo "resumed from $(cat state)"; exit; fi
      trap 'echo saved > state; exit 1' TERM
      echo first run; $(condor_config_val LIBEXEC)/condor_chirp ulog ready
      sleep 100 & wait
      EOF
  - submit: job.sub
    text: |
      executable = job.sh
      log = job.log
      should_transfer_files = yes
      when_to_transfer_output = on_exit_or_evict
      erase_output_and_error_on_restart = false
      want_io_proxy = true
      output = out
      queue
  - wait: {log: job.log, matches: ready, timeout: 60}
  - run: condor_vacate_job alice
witness:
  - {log: job.log, matches: Job (terminated|was held|was aborted), timeout: 60}
  - {run: 'jobs=$(condor_q alice -af JobStatus) && [ -z "$(tr -d 5 <<< "$jobs")" ]'}
observe:
  - {name: the files, run: find * ! -name 'job.*' -printf '%M %p\n' | sort -k2}
  - {name: what they hold, run: "grep -rI --exclude='job.*' '' * | sort -s -t: -k1,1"}
  - name: the jobs
    run: >-
      for tool in condor_q condor_history; do $tool alice -af:lt ProcId JobStatus NumJobStarts ExitCode SpooledOutputFiles;
      done | sort | tr '\t' '\n'

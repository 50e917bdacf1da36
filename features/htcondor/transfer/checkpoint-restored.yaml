title: After an eviction a job gets its last checkpoint, and nothing newer
scheduler: htcondor
covers: [checkpoint_exit_code, transfer_checkpoint_files, transfer_input_files, transfer_output_files, condor_evicted_files,
  condor_vacate_job]
steps:
  - run: |
      cat > job.sh <<'EOF' && chmod +x job.sh
      #!/bin/bash
      if [ ! -e state ]; then mkdir -p state/sub; echo saved > state/sub/file; echo newer > in.txt; touch unlisted; exit 85; fi
      if [ -e unlisted ]; then echo lost > state/sub/file; $(condor_config_val LIBEXEC)/condor_chirp ulog ready; exec sleep 100; fi
      grep -r '' state in.txt
      EOF
      echo original > in.txt
  - submit: job.sub
    text: |
      executable = job.sh
      log = job.log
      checkpoint_exit_code = 85
      transfer_input_files = in.txt
      transfer_checkpoint_files = state, in.txt
      transfer_output_files = ""
      want_io_proxy = true
      output = out
      queue
  - wait: {log: job.log, matches: ready, timeout: 60}
  - run: condor_evicted_files list $(condor_q alice -af ClusterId).0 | sed "s,spool/[0-9]*,spool,"
  - run: condor_vacate_job -fast alice
witness:
  - {log: job.log, matches: Job (terminated|was held|was aborted), timeout: 60}
  - {run: 'jobs=$(condor_q alice -af JobStatus) && [ -z "$(tr -d 5 <<< "$jobs")" ]'}
observe:
  - {name: the files, run: find * ! -name 'job.*' -printf '%M %p\n' | sort -k2}
  - {name: what they hold, run: "grep -rI --exclude='job.*' '' * | sort -s -t: -k1,1"}
  - name: the jobs
    run: >-
      for tool in condor_q condor_history; do $tool alice -af:lt ProcId JobStatus NumShadowStarts ExitCode; done | sort | tr
      '\t' '\n'

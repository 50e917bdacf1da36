title: Both syntaxes of the environment reach the job, and override HTCondor's own variables
scheduler: htcondor
steps:
  - run: |
      cat > job.sh <<'EOF' && chmod +x job.sh
      #!/bin/bash
      env | grep -E '^(V_|HOME=|TMPDIR=|PATH=|BATCH_SYSTEM=)' | sed 's/=/ = /' | sort
      EOF
  - submit: job.sub
    text: |
      executable = job.sh
      log = job.log
      output = out.$(Process)
      queue environment from (
        "V_A=1 V_B=""2"" V_C='spacey ''quoted'' value' V_D= V_E=a=b;c V_F=größe V_G=$$(CondorScratchDir)/lib"
        V_A=1;V_B=two words;V_C="quotes 'stay'"
        "HOME=/mine TMPDIR=/mine PATH=/usr/bin BATCH_SYSTEM=mine"
      )
witness:
  - {log: job.log, matches: Job (terminated|was held|was aborted), count: 3, timeout: 60}
  - {run: 'jobs=$(condor_q alice -af JobStatus) && [ -z "$(tr -d 5 <<< "$jobs")" ]'}
observe:
  - name: the variables
    each: ['0', '1', '2']
    run: cat out.$VALUE

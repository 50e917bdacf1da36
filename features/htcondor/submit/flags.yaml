title: The tool's flags change what it submits and what it prints
scheduler: htcondor
covers: [condor_submit, batch_name]
steps:
  - run: printf 'executable = /bin/true\nhold = true\nbatch_name = from-file\n+Got = "$(v:none)"\n' > job.sub
witness: {run: condor_submit job.sub -dry-run job.ad -queue 1}
observe:
  - name: the flags
    each:
      - -terse job.sub -queue 3
      - -file job.sub v=first -queue 1
      - job.sub -append v=appended v=first -queue 1
      - job.sub -a 'v = 1' -a 'v = $(v) 2' -batch-name 'from flag' -queue 1
      - job.sub -append 'queue v in a, b'
      - job.sub -queue v in c d -terse
      - job.sub -maxjobs 2 -queue 3
      - job.sub -maxjobs 2 -queue 2
      - job.sub -maxjobs 0 -queue 1
      - job.sub -unused typo=1 -queue 1
      - -terse - < <(cat job.sub; echo queue)
      - < <(cat job.sub; echo queue)
      - -single-cluster <(cat job.sub; printf 'queue\nexecutable = /bin/false\nqueue\n')
      - job.sub -addr "$(head -1 "$(condor_config_val SCHEDD_ADDRESS_FILE)")" v=address -queue 1
    run: eval "condor_submit $VALUE"
  - {name: what was submitted, run: condor_q alice -af:ln ProcId Got JobBatchName}

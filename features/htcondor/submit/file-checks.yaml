title: A file that cannot be read or written is refused, unless the checks are off
scheduler: htcondor
covers: [input, output, error, log, initialdir, skip_filechecks, transfer_input_files]
steps:
  - run: |
      mkdir folder locked && touch secret present && chmod 0 secret locked
      echo 'executable = /bin/true' > base.sub
      condor_submit base.sub -dry-run base.ad -queue 1
witness: {run: grep -q ^JobUniverse base.ad}
observe:
  - name: the file
    each:
      - input = missing
      - input = secret
      - input = folder
      - input = missing\nskip_filechecks = false
      - input = missing\nskip_filechecks = true
      - output = locked/out\nskip_filechecks = false
      - output = missing/out
      - output = folder\nskip_filechecks = false
      - output = two words
      - error = /err
      - log = missing/job.log
      - log = folder
      - log = /dev/null
      - transfer_input_files = present, missing\nskip_filechecks = false
      - transfer_input_files = secret
      - initialdir = missing
      - initialdir = present
      - initialdir = locked
    run: printf 'executable = /bin/true\nhold = true\n%b\nqueue\n' "$VALUE" > job.sub && condor_submit job.sub
  - name: with -disable
    run: _CONDOR_SUBMIT_SKIP_FILECHECKS=false condor_submit -disable base.sub input=missing hold=true -queue 1

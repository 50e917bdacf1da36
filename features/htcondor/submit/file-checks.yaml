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
      - input = missing\nskip_filechecks = true
      - output = locked/out
      - output = new-out/out
      - output = folder
      - output = two words
      - error = /err
      - log = new-log/job.log
      - log = folder
      - log = /dev/null
      - transfer_input_files = present, missing
      - transfer_input_files = secret
      - initialdir = missing
      - initialdir = present
      - initialdir = locked
    run: |
      printf 'executable = /bin/true\nhold = true\n%b\nqueue\n' "$VALUE" > job.sub
      condor_submit -terse job.sub > /dev/null; echo "ByDefault = $?"
      _CONDOR_SUBMIT_SKIP_FILECHECKS=false condor_submit -terse job.sub > /dev/null
  - {name: the folders that were made, run: find . -name 'new-*' | sort}
  - name: with -disable
    run: _CONDOR_SUBMIT_SKIP_FILECHECKS=false condor_submit -terse -disable base.sub input=missing hold=true -queue 1 > /dev/null

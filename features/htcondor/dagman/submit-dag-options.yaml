title: The options of condor_submit_dag go into the submit file that it writes
scheduler: htcondor
covers: [condor_submit_dag]
steps:
  - run: echo 'JOB A a.sub' > my.dag && echo '+Inserted = 1' > more.sub && touch dag.config && mkdir out
  - run: condor_submit_dag -f -no_submit my.dag && mv my.dag.condor.sub plain
witness:
  run: grep -i scheduler plain
observe:
  - name: the plain file
    run: cat plain
  - name: option
    each: [
      -maxidle 31, -maxjobs 32, -maxpre 33 -maxpost 34, -maxhold 35, -notification error, -debug 5, -verbose, -usedagdir,
      -outfile_dir out, -config dag.config, -insert_sub_file more.sub, '-append +One=11 -a +Two=22', -batch-name nightly,
      -DoRecovery, -AllowVersionMismatch, -do_recurse, -update_submit, -import_env -no_recurse, -AlwaysRunPost,
      -DontAlwaysRunPost, -priority -7, -suppress_notification, -dont_suppress_notification, -load_save x.save,
      -dagman /bin/true, '-include_env AA,BB,AA',
    ]
    run: |
      condor_submit_dag -f -no_submit $VALUE my.dag > said || { cat said; exit 1; }
      grep -v '^#' my.dag.condor.sub | tr -s ' "' '\n' | grep -vxFf <(tr -s ' "' '\n' < plain) | paste -s
    mask: \S*(?:PWD|SHLVL|HOSTNAME)=\S*

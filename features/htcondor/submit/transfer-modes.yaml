title: Ways of transfer that contradict each other are refused
scheduler: htcondor
covers: [erase_output_and_error_on_restart, input, max_transfer_input_mb, max_transfer_output_mb, should_transfer_files,
  skip_if_dataflow, stream_error, stream_input, stream_output, success_exit_code, transfer_error, transfer_input,
  transfer_input_files, transfer_output, transfer_output_files, when_to_transfer_output]
steps:
  - run: |
      touch a
      echo 'executable = /bin/true' > base.sub
      condor_submit base.sub -dry-run base.ad -queue 1
witness: {run: grep -q ^JobUniverse base.ad}
observe:
  - name: the mode
    each:
      - should_transfer_files = YES
      - should_transfer_files = no
      - should_transfer_files = true
      - should_transfer_files = sometimes
      - when_to_transfer_output = ON_EXIT_OR_EVICT
      - when_to_transfer_output = on_success
      - when_to_transfer_output = ON_SUCCESS\nsuccess_exit_code = 0
      - when_to_transfer_output = never
      - should_transfer_files = NO\nwhen_to_transfer_output = ON_EXIT
      - should_transfer_files = IF_NEEDED\nwhen_to_transfer_output = ON_EXIT_OR_EVICT
      - should_transfer_files = NO\ntransfer_input_files = a
      - should_transfer_files = NO\ntransfer_output_files = a
      - output = out\nstream_output = true\ntransfer_output = false
      - error = err\nstream_error = true\ntransfer_error = false
      - input = a\nstream_input = true
      - input = a\ntransfer_input = false
      - output = out\nerror = out\nstream_output = true
      - stream_output = maybe
      - erase_output_and_error_on_restart = false
      - skip_if_dataflow = true
      - max_transfer_input_mb = -1\nmax_transfer_output_mb = RequestDisk / 1024
    run: |
      { cat base.sub; printf '%b\nqueue\n' "$VALUE"; } > job.sub
      condor_submit job.sub -dry-run job.ad > /dev/null && comm -13 <(sort base.ad) <(sort job.ad)
    ignore: ^(QDate|EnteredCurrentStatus|JobSubmitFile)

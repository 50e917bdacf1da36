title: Lists of files are put into their usual form, and their URLs add to the requirements
scheduler: htcondor
covers: [checkpoint_destination, output_destination, output_directory, public_input_files, transfer_checkpoint_files,
  transfer_input_files, transfer_output_files, transfer_output_remaps, transfer_plugins]
steps:
  - run: |
      mkdir d && touch a b 'c d' d/e && head -c 3000000 /dev/zero > big
      echo 'executable = /bin/true' > base.sub
      condor_submit base.sub -dry-run base.ad -queue 1
witness: {run: grep -q ^JobUniverse base.ad}
observe:
  - name: the list
    each:
      - transfer_input_files =
      - transfer_input_files = a , b,,a,
      - transfer_input_files = a b
      - transfer_input_files = c d
      - transfer_input_files = "a, b"
      - transfer_input_files = d/, big
      - transfer_input_files = *
      - transfer_input_files = http://a.invalid/x, HTTPS://a.invalid/y, mine+http://a.invalid/z
      - transfer_output_files = ""
      - transfer_output_files =
      - transfer_output_files = x, x, /abs, d/
      - transfer_output_remaps = "x = y; z = osdf://a.invalid/z"
      - transfer_output_remaps = x = y
      - transfer_output_remaps = ""
      - output_destination = davs://a.invalid/out/
      - output_directory = d
      - output_directory = d\noutput_destination = file:///tmp/
      - checkpoint_destination = file:///tmp/\ntransfer_checkpoint_files = x, y
      - transfer_checkpoint_files = ""
      - transfer_plugins = one,two = a; three = b\ntransfer_input_files = two://a.invalid/x
      - transfer_plugins = a
      - public_input_files = a, b
    run: |
      { cat base.sub; printf '%b\nqueue\n' "$VALUE"; } > job.sub
      condor_submit job.sub -dry-run job.ad > /dev/null && comm -13 <(sort base.ad) <(sort job.ad)
    ignore: ^(QDate|EnteredCurrentStatus|JobSubmitFile)

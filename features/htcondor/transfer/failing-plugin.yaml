title: A job whose own plugin ends without an answer is held
scheduler: htcondor
covers: [transfer_plugins]
pool: {single_node: true}
sharing: none
steps:
  - run: |
      cat > plugin <<'EOF' && chmod +x plugin
      #!/bin/sh
      [ "$1" = -classad ] || exit 3
      printf '%s\n' 'MultipleFileSupport = true' 'PluginType = "FileTransfer"' 'PluginVersion = "1"' 'SupportedMethods = "mine"'
      EOF
  - submit: job.sub
    text: |
      executable = /bin/true
      transfer_executable = false
      log = job.log
      transfer_plugins = mine = plugin
      transfer_input_files = mine://store.invalid/a.in
      queue
witness: {log: job.log, matches: Job (terminated|was held|was aborted)}
observe:
  - {name: the job, run: condor_q alice -af:ln JobStatus HoldReasonCode HoldReasonSubCode HoldReason}

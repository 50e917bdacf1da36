title: A job brings its own plugin, which is asked for its inputs and given its outputs
scheduler: htcondor
covers: [transfer_output_files, transfer_output_remaps, transfer_plugins]
steps:
  - run: |
      cat > plugin <<'EOF' && chmod +x plugin
      #!/usr/bin/python3
      import re, sys
      if "-classad" in sys.argv:
          print('MultipleFileSupport = true\nPluginType = "FileTransfer"\nPluginVersion = "1"\nSupportedMethods = "mine,ours"')
          sys.exit()
      asked, answer = (sys.argv[sys.argv.index(flag) + 1] for flag in ("-infile", "-outfile"))
      text, failed = open(asked).read(), False
      with open(answer, "w") as out:
          for url, path in zip(*(re.findall(rf'(?i)\b{key} = "(.*?)"', text) for key in ("Url", "LocalFileName"))):
              if "-upload" not in sys.argv: open(path, "w").write(url + "\n")
              failed |= "refuse" in url
              print(f'[TransferUrl="{url}"; TransferFileName="{path}"; TransferProtocol="mine"; TransferTotalBytes=5;',
                    'TransferSuccess=false; TransferError="it was refused"]' if "refuse" in url else "TransferSuccess=true]", file=out)
      sys.exit(failed)
      EOF
      cat > job.sh <<'EOF' && chmod +x job.sh
      #!/bin/bash
      grep '' *.in; touch result
      EOF
  - submit: job.sub
    text: |
      executable = job.sh
      log = job.log
      transfer_plugins = mine,ours = plugin
      transfer_output_files = result
      transfer_output_remaps = "result = mine://store.invalid/$(to)"
      output = out.$(Process)
      queue to, transfer_input_files from (
        result  mine://store.invalid/a.in, ours://store.invalid/deep/b.in
        result  mine://store.invalid/refuse.in
        refuse  mine://store.invalid/a.in
      )
witness:
  - {log: job.log, matches: Job (terminated|was held|was aborted), count: 3, timeout: 60}
  - {run: 'jobs=$(condor_q alice -af JobStatus) && [ -z "$(tr -d 5 <<< "$jobs")" ]'}
observe:
  - {name: the inputs, run: cat out.0}
  - name: the jobs
    run: >-
      for tool in condor_q condor_history; do $tool alice -af:lt ProcId JobStatus ExitCode HoldReasonCode HoldReasonSubCode
      HoldReason; done | sort | tr '\t' '\n'

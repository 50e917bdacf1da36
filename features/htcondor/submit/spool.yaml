title: A spooled job runs on copies of its files, and its output waits to be fetched
scheduler: htcondor
covers: [transfer_input_files, transfer_output_remaps, condor_transfer_data]
steps:
  - run: |
      cat > job.sh <<'EOF' && chmod +x job.sh
      #!/bin/bash
      cat in.txt deep.txt; echo result > result.txt; echo other > other.txt
      EOF
      mkdir folder && echo before > in.txt && echo deep > folder/deep.txt
      cat > job.sub <<'EOF'
      executable = job.sh
      transfer_input_files = in.txt, folder/deep.txt
      transfer_output_remaps = "other.txt = folder/renamed.txt"
      output = out
      log = job.log
      queue
      EOF
  - run: condor_submit -spool job.sub && echo after > in.txt
witness: {run: condor_q alice -af JobStatus | grep -qx 4}
observe:
  - {name: the job, run: condor_q alice -af:lrn LeaveJobInQueue TransferInput SUBMIT_Iwd SUBMIT_TransferOutputRemaps Out UserLog}
  - {name: its place in the spool, run: stat -c 'Spool = %A %U' "$(condor_q alice -af Iwd)" && ls}
  - {name: fetching, run: condor_transfer_data alice}
  - {name: the files, run: find * ! -name 'job.*' -printf '%M %p\n' | sort -k2}
  - {name: what they hold, run: "grep -rI --exclude='job.*' '' * | sort -s -t: -k1,1"}
  - {name: a whole folder, run: condor_submit -spool -terse job.sub -append 'transfer_input_files = folder' -append 'log ='}

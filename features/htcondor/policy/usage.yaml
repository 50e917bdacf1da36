title: The time, disk and transfers that a job uses reach its history and its log
scheduler: htcondor
covers: [condor_history]
steps:
  - run: |
      printf '%s\n' '#!/usr/bin/perl' 'open FILE, ">written"; print FILE "x" x 2e6; 1 while (times)[0] < 2.2' > work.pl
      chmod +x work.pl
  - submit: job.sub
    text: |
      executable = work.pl
      should_transfer_files = yes
      request_disk = 10MB
      log = job.log
      queue
witness: {run: condor_history alice -af ExitCode | grep -x 0, timeout: 120}
observe:
  # The amounts vary, so only whether there is one is compared.
  - name: in the history
    run: condor_history alice -af "$VALUE"
    each: [RemoteUserCpu > 0, CumulativeRemoteUserCpu > 0, RemoteWallClockTime > 0, CommittedTime > 0, CumulativeSlotTime > 0,
           DiskUsage > 1900, BytesSent + BytesRecvd > 2000000,
           ActivationExecutionDuration > 0, CompletionDate > JobStartDate]
  - name: in the log
    run: grep -E 'Remote Usage|Bytes' job.log | sed -E 's/[0-9:]*[1-9][0-9:]*/some/g; s/, Sys [^-]*//'

title: The executable is checked when the job is submitted
scheduler: htcondor
covers: [executable, transfer_executable, copy_to_spool, initialdir]
steps:
  - run: |
      printf '#!/bin/sh\r\ntrue\r\n' > crlf.sh; printf '#!/bin/sh\n' > 'a b.sh'; echo true > bare.sh; : > empty; : > unreadable
      chmod 0 unreadable; mkdir folder; ln -s nowhere dangling
      echo 'executable = /bin/true' > base.sub
      condor_submit base.sub -dry-run base.ad -queue 1
witness: {run: grep -q ^JobUniverse base.ad}
observe:
  - name: the executable
    each:
      - executable = missing
      - executable = missing\ntransfer_executable = false
      - executable = true\ntransfer_executable = false
      - executable = crlf.sh
      - executable = a b.sh
      - executable = "a b.sh"
      - executable = bare.sh
      - executable = empty
      - executable = unreadable
      - executable = folder
      - executable = dangling
      - executable = ./folder/../bare.sh\ninitialdir = folder
      - executable = bare.sh\ncopy_to_spool = true
      - executable = bare.sh\ntransfer_executable = perhaps
      - executable =
      - arguments = 1
    run: |
      printf '%b\nhold = true\nqueue\n' "$VALUE" > job.sub
      id=$(condor_submit -terse job.sub) && condor_q "${id%% *}" -af:ln Cmd TransferExecutable
  - name: a script from Windows, if allowed
    run: condor_submit -allow-crlf-script executable=crlf.sh hold=true /dev/null -queue 1

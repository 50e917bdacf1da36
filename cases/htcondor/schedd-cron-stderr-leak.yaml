title: The schedd keeps everything that a successful cron script writes to stderr
description: |
  It holds the script's stderr to show it after a failure, and empties that buffer only then. 23.x never got the fix.
scheduler: htcondor
references: [https://opensciencegrid.atlassian.net/browse/HTCONDOR-2817]
affected: [">=23.3.0,<24.0.4", ">=24.1,<24.4.0"]
fixed_in: [24.0.4, 24.4.0]
tested_on: {23.9.6: reproduced, 25.14.1: clean}
preconditions:
  - {says: the schedd runs a cron script, setting: SCHEDD_CRON_JOBLIST}
pool:
  single_node: true
  clock: 3
  workers: 0
  files:
    submit:
      /usr/local/bin/noisy: |
        #!/bin/sh
        yes 'a line of noise on standard error' | head -c 1000000 >&2
        touch /var/log/condor/noisy.ran
  config:
    submit: |
      SCHEDD_CRON_JOBLIST = noisy
      SCHEDD_CRON_NOISY_EXECUTABLE = /usr/local/bin/noisy
      SCHEDD_CRON_NOISY_PERIOD = 1s
steps:
  - repeat: 13
    steps:
      - wait: {run: rm /var/log/condor/noisy.ran, user: root}
witness:
  - {run: test -e /var/log/condor/noisy.ran}
checks:
  # Twelve runs write 12 MB.
  - {name: the schedd does not grow, growth: schedd, memory: 5MiB}
settle: 1
failure: {kind: check, check: the schedd does not grow}

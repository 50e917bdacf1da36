title: condor_submit segfaults on a $INT() whose format has a second conversion
description: |
  Only the first conversion of the format is checked, and all of it goes to printf with one number. A later %s reads a pointer
  that was never passed.
scheduler: htcondor
references:
  - https://github.com/htcondor/htcondor/commit/e4ddba8d9e
  - "https://github.com/htcondor/htcondor/commit/141b774633 (the same change in 24.12.23)"
affected: [">=23.9.6,<24.12.23", ">=25,<25.0.13", ">=25.1,<25.13.2"]
unknown: ["<23.9.6"]
fixed_in: [24.12.23, 25.0.13, 25.13.2]
tested_on: {23.9.6: reproduced, 25.14.1: clean}
pool:
  single_node: true
  workers: 0
  files:
    submit:
      /home/alice/job.sub: |
        executable = /bin/echo
        arguments = $INT(Process,%03d_%s_%s_%s_%s)
        queue
steps:
  - run: condor_submit job.sub > submit.log 2>&1; echo "status $?" >> submit.log
witness:
  - {log: submit.log, matches: 'is not a valid format specifier|^status 139$', timeout: 5}
settle: 1
failure: {kind: tool, program: condor_submit, signal: 11, frames: [expand_macro]}

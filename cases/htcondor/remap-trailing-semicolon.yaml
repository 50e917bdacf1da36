title: A job's output is misplaced if transfer_output_remaps ends in a semicolon
description: |
  The shadow appends its own remap for standard output after another semicolon. The empty entry between the two swallows
  that remap, so the file arrives as _condor_stdout.
scheduler: htcondor
tags: [shadow, lost-output]
references: [https://opensciencegrid.atlassian.net/browse/HTCONDOR-2910]
affected: [">=23.9.6,<23.10.24", ">=24,<24.0.7", ">=24.1,<24.7.3"]
unknown: ["<23.9.6"]
fixed_in: [23.10.24, 24.0.7, 24.7.3]
tested_on: {23.9.6: reproduced, 25.14.1: clean}
pool:
  single_node: true
  clock: 3
  workers: 1
steps:
  - submit: job.sub.j2
    vars:
      executable: /bin/echo
      arguments: hello
      extra: {output: job.out, should_transfer_files: "YES", transfer_output_remaps: '"result=result.txt;"'}
witness:
  - {log: job.log, matches: Normal termination}
checks:
  - {name: the output arrives, run: "grep -r hello --include job.out --include '_condor_std*'", matches: '^job\.out:hello$', once: true}
settle: 1
failure: {kind: check, check: the output arrives, message: '_condor_stdout:hello'}

title: DAGMan aborts in a loop on a VARS line with no variables
description: |
  The parser makes a string of the missing rest of the line, and the exception is never caught. The schedd starts DAGMan again
  each time, so the DAG neither runs nor leaves the queue. The parser that is the default from 25.6.1 reports a syntax error.
  The old one, which DAGMAN_USE_OLD_FILE_PARSER brings back, was not changed.
scheduler: htcondor
references: ["https://opensciencegrid.atlassian.net/browse/HTCONDOR-3304 (the new parser)"]
affected: [">=23.9.6,<25.6.1"]
unknown: ["<23.9.6"]
fixed_in: [25.6.1]
tested_on: {23.9.6: reproduced, 25.14.1: clean}
pool:
  single_node: true
  workers: 0
  files:
    submit:
      /home/alice/node.sub: |
        universe = local
        executable = /bin/true
        queue
steps:
  - submit: work.dag
    text: |
      JOB A node.sub
      VARS A
witness:
  - {log: work.dag.dagman.out, matches: 'Failed to parse VARS command|Caught signal 6', timeout: 30}
settle: 1
failure: {daemon: dagman, signal: 6, frames: [std::__throw_logic_error, parse]}

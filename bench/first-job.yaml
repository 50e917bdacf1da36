title: One job that ends at once
scheduler: htcondor
steps:
  - submit: job.sub.j2
    vars: {arguments: 0}
witness: {log: job.log, matches: Job terminated}
settle: 0

title: The tool shows or saves the ads that it makes
scheduler: htcondor
covers: [condor_submit]
steps:
  - run: printf 'executable = /bin/true\nhold = true\narguments = $(Process)\nqueue 2\n' > job.sub
witness: {run: condor_submit job.sub -dry-run job.ad}
observe:
  - {name: verbose, run: condor_submit -verbose job.sub}
  - {name: dumped, run: condor_submit -dump dumped job.sub && cat dumped}
  - {name: the digest of a factory, run: condor_submit -factory -dry-run job.ad -digest job.digest job.sub && cat job.digest}
  - {name: what the schedd can do, run: condor_submit -capabilities}

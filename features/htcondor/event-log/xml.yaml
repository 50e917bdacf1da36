title: The log is written as XML, which the tools can read
scheduler: htcondor
covers: [log_xml, condor_wait]
steps:
  - submit: job.sub
    text: |
      executable = /bin/true
      log = job.log
      log_xml = true
      queue
witness: {run: grep -q JobTerminatedEvent job.log}
observe:
  - {name: the events, run: sed -En 's/.*<a n="MyType"><s>(.*)<.s>.*/\1/p' job.log | grep -v ImageSize}
  - {name: the first event, run: sed '/<\/c>/q' job.log | sort}
  - {name: waiting, run: condor_wait -wait 5 job.log}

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
witness: {log: job.log, matches: JobTerminatedEvent, timeout: 60}
observe:
  - {name: the events, run: sed -En 's/.*<a n="MyType"><s>(.*)<.s>.*/\1/p' job.log | grep -vE 'ImageSize|FileTransfer'}
  - name: the first event
    run: sed '/<\/c>/q' job.log | sort
    mask: schedd_\w+
  - {name: waiting, run: condor_wait -wait 5 job.log}

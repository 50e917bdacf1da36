title: Events are converted to each format, and can be read back from it
scheduler: htcondor
covers: [condor_wait]
steps:
  - run: |
      cat > job.log <<'EOF'
      000 (012.000.000) 2001-02-03 10:00:00 Job submitted from host: <127.0.0.1:9618>
      ...
      000 (012.001.000) 2001-02-03 10:00:00 Job submitted from host: <127.0.0.1:9618>
      ...
      000 (013.000.000) 2001-02-03 10:00:00 Job submitted from host: <127.0.0.1:9618>
      ...
      001 (012.000.000) 2001-02-03 10:05:00 Job executing on host: <127.0.0.2:9618>
      ...
      005 (012.000.000) 2001-02-03 11:05:00 Job terminated.
      	(1) Normal termination (return value 3)
      		Usr 0 00:30:00, Sys 0 00:01:00  -  Run Remote Usage
      		Usr 0 00:00:00, Sys 0 00:00:00  -  Run Local Usage
      		Usr 0 00:30:00, Sys 0 00:01:00  -  Total Remote Usage
      		Usr 0 00:00:00, Sys 0 00:00:00  -  Total Local Usage
      ...
      009 (012.001.000) 2001-02-03 11:06:00 Job was aborted.
      ...
      012 (013.000.000) 2001-02-03 11:07:00 Job was held.
      	no reason
      	Code 1 Subcode 0
      ...
      EOF
witness: {run: condor_wait -wait 1 job.log 12.0}
observe:
  - name: the format
    each: [JSON, XML, ISO_DATE, 'ISO_DATE,UTC,SUB_SECOND', 'XML,JSON', nonsense]
    run: |
      condor_wait -wait 1 "-echo:$VALUE" job.log 12.0 | sed '$d' | tee converted.log
      condor_wait -wait 1 -status converted.log
    keep: [usage, times]
    sort: true

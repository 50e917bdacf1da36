title: The waiting tool counts the jobs of a log, and gives up in time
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
  - name: the arguments
    each:
      - -wait 1 job.log
      - -wait 1 -num 2 job.log
      - -wait 1 -num 3 job.log
      - -num 0 job.log
      - -wait 1 job.log 12
      - -wait 1 job.log 13.0
      - -wait 1 job.log 99
      - -wait 1 job.log twelve
      - -wait 1 -status job.log 12
      - -wait 1 -echo job.log 12.1
      - -wait 1 -allevents -num 1 job.log
      - missing.log
    run: condor_wait $VALUE

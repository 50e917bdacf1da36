title: The readers cope with a log that is cut short, garbled or out of order
scheduler: htcondor
covers: [condor_check_userlogs, condor_wait]
steps:
  - run: |
      cat > whole.log <<'EOF'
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
witness: {run: condor_wait -wait 1 whole.log 12.0}
observe:
  - name: checking
    each:
      - /^0.. (013/,/^\.\.\./d
      - d
      - $d
      - 1,2d
      - /^005/,/^\.\.\./{/Normal/q}
      - 3i nonsense
      - s/^001/099/
      - s/^009 (012.001/009 (012.000/
      - s/2001-02-03/02\/03/
      - s/$/\r/
    run: >-
      sed "$VALUE" whole.log > job.log; condor_check_userlogs job.log > report; status=$?; grep -v '^Log event' report; exit
      $status
  - name: waiting
    each: [3i nonsense, s/^001/099/, s/2001-02-03/02\/03/, s/$/\r/]
    run: sed "$VALUE" whole.log > job.log; condor_wait -wait 1 job.log 12

title: Tools sum up, check and follow an event log
scheduler: htcondor
covers: [condor_userlog, condor_check_userlogs, condor_userlog_job_counter, htcondor]
steps:
  - run: |
      cat > job.log <<'END'
      000 (007.000.000) 2001-02-03 04:00:00 Job submitted from host: <127.0.0.1:9618>
      ...
      001 (007.000.000) 2001-02-03 04:10:00 Job executing on host: <127.0.0.1:9618>
      ...
      005 (007.000.000) 2001-02-03 05:10:00 Job terminated.
      	(1) Normal termination (return value 0)
      		Usr 0 00:30:00, Sys 0 00:01:00  -  Run Remote Usage
      		Usr 0 00:00:00, Sys 0 00:00:00  -  Run Local Usage
      		Usr 0 00:30:00, Sys 0 00:01:00  -  Total Remote Usage
      		Usr 0 00:00:00, Sys 0 00:00:00  -  Total Local Usage
      	0  -  Run Bytes Sent By Job
      	0  -  Run Bytes Received By Job
      	0  -  Total Bytes Sent By Job
      	0  -  Total Bytes Received By Job
      ...
      END
  - run: tail -n +3 job.log > unsubmitted.log && head -4 job.log > unfinished.log
witness:
  run: condor_wait job.log
observe:
  - name: condor_userlog
    each: [job.log, -total job.log, -raw job.log, -j 7.0 job.log, -evict job.log, unfinished.log, nosuch.log]
    run: condor_userlog $VALUE
    keep: [usage, times]
  - name: condor_check_userlogs
    each: [job.log, unsubmitted.log, unfinished.log]
    run: condor_check_userlogs $VALUE
  - name: condor_userlog_job_counter
    each: [job.log, unfinished.log]
    run: condor_userlog_job_counter $VALUE
  - name: htcondor eventlog read
    run: htcondor eventlog read job.log
    keep: [usage, times]

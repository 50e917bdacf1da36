title: A cluster of hundreds of jobs and a very long value are accepted
scheduler: htcondor
steps:
  - run: printf 'executable = /bin/true\nhold = true\n+Long = "%s"\n+N = $(Process)\nqueue 300\n' "$(printf %070000d 0)" > job.sub
  - run: condor_submit -terse job.sub
witness: {run: condor_q alice -af ProcId | grep -qx 0}
observe:
  - name: the jobs
    run: condor_q alice -af N 'size(Long)' | awk '{ sum += $1 } END { print "Jobs =", NR; print "Sum =", sum; print "Size =", $2 }'
  - {name: a limit on the cluster, run: _CONDOR_SUBMIT_MAX_PROCS_IN_CLUSTER=2 condor_submit job.sub}

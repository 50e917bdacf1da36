title: A factory makes each job when an earlier one has left
scheduler: htcondor
covers: [max_materialize]
steps:
  - submit: job.sub
    text: |
      log = job.log
      executable = /bin/echo
      arguments = $(Process) $(Step) $(Row) $(word) $INT(n,%03d) $Fn(word)
      output = out.$(Process)
      max_materialize = 1
      queue word, n from (
        a.dat 1
        b.dat 20
        c.dat 300
      )
witness:
  - {log: job.log, matches: Cluster removed, timeout: 60}
  - {run: 'jobs=$(condor_q alice -af JobStatus) && [ -z "$(tr -d 5 <<< "$jobs")" ]'}
observe:
  - {name: the files, run: find * ! -name 'job.*' -printf '%M %p\n' | sort -k2}
  - {name: what they hold, run: "grep -rI --exclude='job.*' '' * | sort -s -t: -k1,1"}
  - {name: the events, run: 'sed -En ''/^0(06|40)/d; s/^([0-9]{3} \S+) \S+ \S+/\1/p'' job.log | sort -s -k2,2'}
  - {name: the end of the cluster, run: grep -A1 'Cluster removed' job.log}
  - name: the jobs
    run: >-
      for tool in condor_q condor_history; do $tool alice -af:lt ProcId JobStatus Args JobMaterializeLimit TotalSubmitProcs;
      done | sort | tr '\t' '\n'

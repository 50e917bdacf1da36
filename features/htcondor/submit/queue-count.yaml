title: The count of a queue statement is an expression
scheduler: htcondor
covers: [queue]
steps:
  - run: echo 'executable = /bin/true' > base.sub
witness: {run: condor_submit base.sub -dry-run base.ad -queue 1}
observe:
  - name: the statement
    each:
      - +Got = "$(Process) $(Step)"\nqueue
      - +Got = "$(Process) $(Step)"\nQUEUE 3
      - +Got = "$(Process) $(Step)"\nqueue 2 * 2 - 1
      - n = 2\n+Got = $(Process)\nqueue $(n)
      - +Got = $(Process)\nqueue $(unset)
      - +Got = $(Process)\nqueue max({1, 2})
      - queue 0
      - queue -1
      - queue 2.5
      - queue many
      - queue 2 3
      - queue = 2
      - queue2
      - +Got = 1
      - +Got = 1\nqueue\n+Got = 2\nqueue 2
      - +Got = 1\nqueue\n+Got = 2
      - +Got = $(Cluster)\nqueue\nexecutable = /bin/false\nqueue
    run: |
      { cat base.sub; printf '%b\n' "$VALUE"; } > job.sub
      : > job.ad; condor_submit job.sub -dry-run job.ad && sed -n '/^Got/p' job.ad

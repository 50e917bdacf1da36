title: Each universe is accepted in any case, and one that is retired or misspelt is refused
scheduler: htcondor
covers: [universe, machine_count, request_cpus]
steps:
  - run: |
      echo 'executable = /bin/true' > base.sub
      condor_submit base.sub -dry-run base.ad -queue 1
witness: {run: grep -q ^JobUniverse base.ad}
observe:
  - name: the universe
    each:
      - universe = vanilla
      - universe = LOCAL
      - universe = Scheduler
      - universe = parallel
      - universe = parallel\nmachine_count = 3
      - universe = parallel\nmachine_count = 0
      - universe = parallel\nmachine_count = 2..4
      - universe = parallel\nmachine_count = 2\nrequest_cpus = 4
      - machine_count = 3
      - universe = java
      - universe = grid
      - universe = docker
      - universe = container
      - universe = vm
      - universe = standard
      - universe = mpi
      - universe = globus
      - universe = vanila
      - universe = 5
      - universe =
    run: |
      { cat base.sub; printf '%b\nqueue\n' "$VALUE"; } > job.sub
      condor_submit job.sub -dry-run job.ad > /dev/null && comm -13 <(sort base.ad) <(sort job.ad)
    ignore: ^(QDate|EnteredCurrentStatus|JobSubmitFile)

title: The schedd defines further submit commands, each with a type
scheduler: htcondor
pool: {like: site}
steps:
  - run: |
      echo 'executable = /bin/true' > base.sub
      condor_submit base.sub -dry-run base.ad -queue 1
witness: {run: grep -q ^JobUniverse base.ad}
observe:
  - name: the command
    each:
      - LongJob = yes
      - LongJob = 1 > 2
      - LongJob = sometimes
      - Campaign = two words
      - Campaign = "quoted"
      - Sites = b  a,,a
      - Recipe = steps.txt
      - Shards = 2 * 3
      - Shards = -1
      - Offset = -4
      - Weight = RequestCpus * 2
      - Weight = *
      - Forbidden = 1
    run: id=$(condor_submit -terse base.sub hold=true -append "$VALUE" -queue 1) && condor_q "${id%% *}" -af:lr "${VALUE%% *}"
  - {name: what the schedd can do, run: condor_submit -capabilities}

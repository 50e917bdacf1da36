title: A submit file uses the site's templates, with arguments
scheduler: htcondor
covers: [request_memory]
pool: {like: site}
steps:
  - run: |
      echo 'executable = /bin/true' > base.sub
      condor_submit base.sub -dry-run base.ad -queue 1
witness: {run: grep -q ^JobUniverse base.ad}
observe:
  - name: the template
    each:
      - 'use template : Small'
      - 'use template : small, Project(higgs)'
      - 'use template : Project(higgs, 5, a, b)'
      - 'use template : Project(two words)'
      - 'use template : Project'
      - 'use template : Project(unclosed'
      - 'use template : Small\nrequest_memory = 32'
      - 'request_memory = 32\nuse template : Small, Small'
      - 'use template : Missing'
      - 'use template :'
      - 'use feature : GPUs'
    run: |
      { cat base.sub; printf '%b\nqueue\n' "$VALUE"; } > job.sub
      condor_submit job.sub -dry-run job.ad > /dev/null && comm -13 <(sort base.ad) <(sort job.ad)
    ignore: ^(QDate|EnteredCurrentStatus|JobSubmitFile)

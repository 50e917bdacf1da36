title: A transform copies, renames and deletes attributes by name or by pattern
scheduler: htcondor
covers: [condor_transform_ads]
steps:
  - run: |
      cat > ad <<'END'
      Name = "first"
      Cpus = 2
      Formula = Cpus * 2
      Nothing = undefined
      ReqA = 1
      ReqB = 2
      END
witness:
  run: echo 'SET New 1' > rules && condor_transform_ads -rules rules ad | grep 'New = 1'
observe:
  - name: rule
    each: [
      COPY Formula New, COPY Missing New, COPY Cpus Name, COPY Cpus, 'COPY /^Req(.)$/ Orig\1', 'COPY /^req/ Was\0',
      RENAME Cpus Cores, RENAME Cpus CPUS, RENAME Cpus 9x, 'RENAME /^Req(.)/ \1Req', DELETE Cpus, DELETE Missing,
      DELETE /^Req/, DELETE /(/, DELETE,
    ]
    run: printf '%s\n' "$VALUE" > rules && condor_transform_ads -rules rules ad

title: The submitter's variables are chosen by lists of patterns
scheduler: htcondor
covers: [getenv]
steps:
  - run: |
      echo 'executable = /bin/true' > base.sub
      condor_submit base.sub -dry-run base.ad -queue 1
witness: {run: grep -q ^JobUniverse base.ad}
observe:
  - name: getenv
    each:
      - 'true'
      - 'false'
      - '*'
      - ONE
      - ONE, EMPTY
      - ONE;ONE QUOTE
      - one*
      - '*cuda*'
      - '*_DIR'
      - O*E
      - '!ONE*'
      - ONE*, !ONE
      - '!ONE, ONE'
      - LINES
      - UNSET
      - '"ONE"'
    run: |
      env -i ${CONDOR_CONFIG:+CONDOR_CONFIG=$CONDOR_CONFIG} ONE=1 one=lower ONE_MORE='a b' MY_CUDA_DIR=/c EMPTY= QUOTE=\'\" LINES=$'a\nb' \
        "$(command -v condor_submit)" base.sub "getenv=$VALUE" -dry-run job.ad -queue 1 && grep ^Env job.ad

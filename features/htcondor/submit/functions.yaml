title: Function macros compute numbers, choices and parts of strings
scheduler: htcondor
steps:
  - run: echo 'executable = /bin/true' > base.sub
witness: {run: condor_submit base.sub -dry-run base.ad -queue 1}
observe:
  - name: the function
    each:
      - +Got = "$INT(sum) $INT(sum,%04d) $INT(sum,%x) $INT(2.9)"
      - +Got = "$INT(text)"
      - +Got = "$INT(n,%s)"
      - +Got = "$INT()"
      - +Got = "$REAL(sum) $REAL(n,%.2f)"
      - +Got = "$REAL(text)"
      - +Got = "$STRING(text) $STRING(text,%.3s)"
      - +Got = "$SUBSTR(text,2) $SUBSTR(text,0,-2) $SUBSTR(text,1,3) $SUBSTR(text,-1)"
      - +Got = "[$SUBSTR(text,4,-3)] [$SUBSTR(text,99)] [$SUBSTR(unset,1)]"
      - +Got = "$SUBSTR(text)"
      - +Got = "$CHOICE(1,list) $CHOICE(n,a,b,c,d) $CHOICE(Process,list)"
      - +Got = "$CHOICE(-1,list)"
      - +Got = "$ENV(HOME) $ENV(UNSET) $ENV(UNSET:default)"
      - +Got = "$RANDOM_CHOICE(same,same) $RANDOM_INTEGER(5,5) $RANDOM_INTEGER(4,5,2)"
      - +Got = "$RANDOM_INTEGER(9,1)"
      - +Got = "$RANDOM_CHOICE()"
      - +Got = "$EVAL(toUpper("a"))"
      - +Got = "$int(n) $NOSUCH(n)"
    run: |
      { cat base.sub; printf '%b\n' "$VALUE" 'n = 3' 'sum = $(n) * 2 + 1' 'text = abcdef' 'list = x, y, z' queue; } > job.sub
      : > job.ad; condor_submit job.sub -dry-run job.ad && sed -n '/^Got/p' job.ad

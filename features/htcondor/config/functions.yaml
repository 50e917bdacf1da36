title: Functions in a value compute numbers and strings
scheduler: htcondor
covers: [condor_config_val]
witness:
  run: echo 'A = 1' > probe && condor_config_val -root-config probe A | grep -x 1
observe:
  - name: function
    each: [
      $INT(N), '$INT(N,%04d)', '$INT(N,%x)', $INT(2.9), $INT(S), $INT(NOSUCH), $REAL(N), '$REAL(N,%.2f)', $STRING(Q),
      '$STRING(Q,<%5s>)', $EVAL(N), $EVAL(Q), '$EVAL(split("a b"))', '$SUBSTR(S,2)', '$SUBSTR(S,1,-2)', '$SUBSTR(S,-1)',
      '$SUBSTR(S,9)', $SUBSTR(S), '$CHOICE(1,L)', '$CHOICE(0,x,y)', $ENV(SEEN), $ENV(UNSEEN), '$ENV(UNSEEN:other)',
      '$RANDOM_CHOICE(same,same)', '$RANDOM_INTEGER(4,4)', '$RANDOM_INTEGER(5,1)', $NOSUCH(S),
    ]
    run: >-
      printf 'N = 3 * 4\nS = abcdef\nL = a, b, c\nQ = strcat("x", 1)\nA = %s\n' "$VALUE" > config && SEEN=here
      condor_config_val -root-config config A

title: Functions in a value take a path apart
scheduler: htcondor
covers: [condor_config_val]
witness:
  run: echo 'A = 1' > probe && condor_config_val -root-config probe A | grep -x 1
observe:
  - name: part
    each: [
      $Fp(P), $Fd(P), $Fdd(P), $Fdb(P), $Fn(P), $Fx(P), $Fxb(P), $Fnx(P), $Fq(P), $Fqa(P), $Fw(P), $Ff(R), $Fx(R), $Fn(D),
      $Fd(D), $Fn(NOSUCH), $Fz(P), $DIRNAME(P), $BASENAME(P), '$BASENAME(P,.tar.gz)',
    ]
    run: >-
      printf 'P = /data/run 1/out.tar.gz\nR = sub/file\nD = /data/dir/\nA = <%s>\n' "$VALUE" > config && condor_config_val
      -root-config config A

title: Function macros take each item's path apart
scheduler: htcondor
steps:
  - run: |
      echo 'executable = /bin/true' > base.sub
      cat > base.sub <<'EOF'
      executable = /bin/true
      +GotParts = "p=$Fp(f) d=$Fd(f) db=$Fdb(f) n=$Fn(f) x=$Fx(f) xb=$Fxb(f) nx=$Fnx(f)"
      +GotFull = "$Ff(f)"
      +GotQuoted = $Fqn(f)
      +GotSingle = "$Fqanx(f)"
      +GotNamed = "$DIRNAME(f) $BASENAME(f)"
      EOF
witness: {run: condor_submit base.sub -dry-run base.ad -queue 1}
observe:
  - name: the path
    each: [/data/run/a.dat, run/a.tar.gz, a, .hidden, dir.d/name, run/, ../up.dat, ./here.dat, two words.txt, '"quoted.dat"', /]
    run: condor_submit base.sub -dry-run job.ad -queue f from <(echo "$VALUE") && grep ^Got job.ad

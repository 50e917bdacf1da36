title: A queue statement goes through the files or folders that match
scheduler: htcondor
covers: [queue]
steps:
  - run: |
      mkdir -p d.dat runs/r1 runs/r2 && touch b.dat a.dat 'c c.dat' .h.dat runs/r1/in && ln -s a.dat link.dat && ln -s gone broken.dat
      cat > base.sub <<'EOF'
      executable = /bin/true
      +Got = "$(Item)$(f)"
      EOF
witness: {run: condor_submit base.sub -dry-run base.ad -queue 1}
observe:
  - name: the statement
    each:
      - queue matching *.dat
      - queue f matching files *.dat
      - queue f matching dirs *.dat
      - queue f matching dirs runs/*/
      - queue f matching runs/*/in
      - queue f matching files [1:3] *.dat
      - queue f matching ?.dat a.*
      - queue f matching a.dat, a.dat
      - queue f matching files (\na.*\nb.*\n)
      - queue 2 f matching files a*
      - queue f matching *.none
      - queue f matching a.dat *.none
      - queue f matching plain-name
      - queue f matching
      - queue f matching files dirs *.dat
    run: |
      { cat base.sub; printf '%b\n' "$VALUE"; } > job.sub
      : > job.ad; condor_submit job.sub -dry-run job.ad && sed -n '/^Got/p' job.ad

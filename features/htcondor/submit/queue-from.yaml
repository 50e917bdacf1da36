title: A queue statement splits the lines of a file, a command or a block into variables
scheduler: htcondor
covers: [queue]
steps:
  - run: |
      printf 'a, 1\nb 2 and more\n\n# note\n  c\n' > rows; printf 'a,1\r\nb,2\r\n' > crlf; printf 'a,1' > unended; : > empty
      printf 'x,y\na,1\nb,2\n' > table.csv; printf 'a b\037c,d\n' > units
      cat > base.sub <<'EOF'
      executable = /bin/true
      +Got = "$(Row): [$(Item)] [$(x)] [$(y)]"
      EOF
witness: {run: condor_submit base.sub -dry-run base.ad -queue 1}
observe:
  - name: the statement
    each:
      - queue from rows
      - queue x, y from rows
      - queue 2 x y from [:1] rows
      - queue x,y from crlf
      - queue x,y from unended
      - queue x,y from units
      - queue x from empty
      - queue x from missing
      - queue x from .
      - queue x from
      - queue x from seq 7 8 |
      - queue x from false |
      - queue x from ./missing.sh |
      - queue x,y from (\na, 1\n# note\n\nb,,2\n,3\n)
      - queue x,y from (a 1)
      - queue x,y from (\na 1
      - queue x,x from rows
      - queue x,y,unused from unended
      - queue from table table.csv
    run: |
      { cat base.sub; printf '%b\n' "$VALUE"; } > job.sub
      : > job.ad; condor_submit job.sub -dry-run job.ad && sed -n '/^Got/p' job.ad
  - name: from standard input
    run: printf 'a 1\nb 2\n' | condor_submit base.sub -dry-run job.ad -queue x,y from - && grep ^Got job.ad

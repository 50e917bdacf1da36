title: A queue statement goes through a list of items, or a slice of it
scheduler: htcondor
covers: [queue]
steps:
  - run: |
      cat > base.sub <<'EOF'
      executable = /bin/true
      +Got = "$(Process): $(Item)$(x) step $(Step) index $(ItemIndex) row $(Row)"
      EOF
witness: {run: condor_submit base.sub -dry-run base.ad -queue 1}
observe:
  - name: the statement
    each:
      - queue in a
      - queue in (a, b c)
      - queue 2 x in a, b
      - queue x in (a, a)
      - queue x in ()
      - queue x in
      - queue x in (a,,b)
      - queue x in ("a b", c)
      - queue x in (\na b\n# no item\nc\n)
      - queue x in (a, b
      - queue 0 x in (a)
      - queue x, y in (a, b)
      - queue x in [1:] (a, b, c)
      - queue x in [:-1] (a, b, c)
      - queue x in [::2] (a, b, c)
      - queue x in [1] (a, b, c)
      - queue x in [5:9] (a, b, c)
      - queue x in [::-1] (a, b, c)
      - list = a b\nqueue x in $(list)
      - queue x on (a)
    run: |
      { cat base.sub; printf '%b\n' "$VALUE"; } > job.sub
      : > job.ad; condor_submit job.sub -dry-run job.ad && sed -n '/^Got/p' job.ad

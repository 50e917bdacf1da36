title: A job set is submitted, listed and removed by its name
scheduler: htcondor
covers: [htcondor]
pool: {like: site}
steps:
  - run: |
      cat > jobs.set <<'EOF'
      name = alice_set
      iterator = table file,n {
        a.txt,1
        b.txt,2
      }
      job x=n other.sub
      job {
        executable = /bin/echo
        arguments = $(file) $(n)
        hold = true
      }
      EOF
      printf 'executable = /bin/true\narguments = $(x)\nhold = true\n' > other.sub && grep -v ^name jobs.set > nameless.set
  - run: htcondor jobset submit jobs.set
witness: {run: condor_q alice -af ProcId | grep -q 1}
observe:
  - {name: the jobs, run: condor_q alice -af:ln ProcId Args JobSetName}
  - name: the tool
    each: [list, status alice_set, submit nameless.set, remove alice_set]
    run: htcondor jobset $VALUE

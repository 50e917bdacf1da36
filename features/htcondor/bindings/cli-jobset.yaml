title: The htcondor command submits, lists and removes a set of jobs
scheduler: htcondor
covers: [htcondor, condor_q]
pool: {like: access-point}
steps:
  - run: |
      cat > my.set <<'END'
      name = alice_set
      iterator = table word {
        one
        two
      }
      job {
        executable = /bin/echo
        arguments = $(word)
        hold = true
        queue
      }
      END
  - run: htcondor jobset submit my.set
witness:
  run: condor_q alice -af JobSetName | grep alice_set
observe:
  - name: the jobs
    run: condor_q alice -af:ln Args JobSetName JobSubmitMethod
  - name: command
    each: [list, status alice_set, status nosuch, remove alice_set]
    run: htcondor jobset $VALUE

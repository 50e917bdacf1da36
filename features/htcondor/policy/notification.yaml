title: Mail is sent at a job's end, or only if it went wrong
scheduler: htcondor
covers: [email_attributes, notify_user]
pool: {like: site}
steps:
  - run: |
      cat > job.sh <<'EOF' && chmod +x job.sh
      #!/bin/bash
      case $1 in [0-9]*) exit $1 ;; *) kill -$1 $$ ;; esac
      EOF
  - submit: job.sub
    text: |
      executable = job.sh
      log = job.log
      notify_user = alice.$(notification).$(arguments)
      +Project = "higgs"
      email_attributes = Project, Unset
      queue notification, arguments from (
        complete 0
        error 0
        error KILL
        never 1
      )
witness:
  - {log: job.log, matches: Job (terminated|was held|was aborted), count: 4, timeout: 60}
  - {run: 'jobs=$(condor_q alice -af JobStatus) && [ -z "$(tr -d 5 <<< "$jobs")" ]'}
  - {run: test -e /tmp/mail.alice.complete.0@mail.invalid -a -e /tmp/mail.alice.error.KILL@mail.invalid, timeout: 60}
observe:
  - {name: who got mail, run: ls /tmp/mail.alice.*}
  - {name: 'the message, without its figures', run: grep -viE 'time:|size:|bytes' /tmp/mail.alice.complete.0@mail.invalid}

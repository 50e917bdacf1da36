title: condor_history selects and orders finished jobs
scheduler: htcondor
covers: [condor_q, condor_rm, condor_history, condor_config_val]
steps:
  - submit: job.sub
    text: |
      universe = scheduler
      executable = /bin/false
      log = job.log
      queue
  - wait:
      run: condor_history alice -limit 1 -af ClusterId | grep .
  - submit: job.sub
    text: |
      executable = /bin/sleep
      transfer_executable = false
      arguments = 600
      log = job.log
      hold = true
      priority = $(Process)
      +Colour = "$CHOICE(Process, red, green, blue)"
      queue 3
  - run: condor_q alice -limit 1 -af ClusterId > id
  - run: condor_rm $(< id).$VALUE && until condor_history $(< id).$VALUE -af ProcId | grep -q .; do sleep 0.2; done
    each: [0, 1, 2]
witness:
  run: condor_history alice -af ProcId | grep -x 2
observe:
  - name: selection
    each: [
      alice, alice -forwards, $id, $id.1, $id.0 $id.2, alice -limit 2, alice -match 1 -forwards, alice -since $id.0,
      'alice -since "ClusterId == $id && ProcId == 1"', "alice -constraint 'ExitCode == 1'",
      '-file $(condor_config_val HISTORY) $id', '-search $(condor_config_val HISTORY) $id.1', -userlog job.log, nosuch,
    ]
    run: id=$(< id); eval "condor_history $VALUE -af:j JobStatus Colour ExitCode"
  - name: format
    each: [
      '', -wide, '-limit 2 -json -attributes ProcId,Colour', -limit 1 -jsonl -attributes Colour,
      -limit 1 -xml -attributes Colour, -limit 1 -long -attributes Colour, '-format %s, Colour',
    ]
    run: condor_history alice $VALUE | sed -E 's/0\+00:00:[0-9]{2}/          /'
  - name: mistake
    each: ['-constraint 1+', -file nosuch, -limit, -since, -name nosuch.invalid, -completedsince never]
    run: set -o pipefail; condor_history alice $VALUE 2>&1 | sed -n 1,3p

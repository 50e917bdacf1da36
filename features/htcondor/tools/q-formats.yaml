title: condor_q prints chosen attributes in many ways
scheduler: htcondor
covers: [condor_q]
steps:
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
witness:
  run: condor_q alice -af ProcId | grep -x 2
observe:
  - name: -autoformat
    each: ['', ':j', ':l', ':h', ':V', ':r', ':,', ':t', ':n', ':g', ':lrng', ':jh,', ':z']
    run: condor_q alice -af$VALUE Colour 'JobPrio * 1.5' Missing
  - name: -format
    each: ['%s', '%d', '%5.1f', '%-6s', '%.2s', '%v', '%V', '%x', '%03d', '%%', plain, '%T']
    run: >-
      condor_q alice -constraint ProcId==0 -format "<$VALUE>" Colour -format "<$VALUE>" 'JobPrio + 2.5' -format "<$VALUE>"
      Missing -format '\n' Owner | tr ' ' _
  - name: whole ads
    each: [-long, -json, -xml, '-long:new', '-long:jsonl']
    run: condor_q alice $VALUE -attributes Colour,ProcId,Missing,colour
  - name: no job as JSON
    run: condor_q alice -constraint false -json

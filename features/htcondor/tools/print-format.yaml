title: A print format file lays out a table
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
  run: printf 'SELECT\nColour\n' > format && condor_q alice -pr format | grep green
observe:
  - name: layout
    each:
      - SELECT BARE\nColour WIDTH 8\nProcId WIDTH -4\nColour WIDTH 2 TRUNCATE
      - SELECT NOSUMMARY\nColour AS 'THE COLOUR' RIGHT\nMissing AS GONE WIDTH 4 OR ??
      - SELECT BARE LABEL SEPARATOR :\nColour AS c\nProcId PRINTF %03d
      - SELECT BARE RECORDPREFIX ( RECORDSUFFIX )\\n FIELDSUFFIX ;\nColour\nProcId NOSUFFIX
      - SELECT NOTITLE\nColour\nWHERE ProcId > 0\nSUMMARY STANDARD
      - SELECT BARE\nColour\nGROUP BY Colour
      - SELECT BARE\nColour\nGROUP BY\nProcId DESCENDING
      - SELECT\nColour PRINTAS NOSUCH
      - SELECT\n1 +
    run: >-
      printf '%b\n' "$VALUE" > format && condor_q alice -pr format | sed '/^-- Schedd\|^Total for/!s/ /_/g'; exit
      ${PIPESTATUS[0]}
  - name: PRINTAS
    each: [
      ClusterId JOB_ID, JobStatus JOB_STATUS, JobStatus JOB_STATUS_RAW, JobUniverse JOB_UNIVERSE, Cmd JOB_COMMAND,
      Cmd BATCH_NAME, Owner OWNER, QDate DATE, '90061 RUNTIME', '123456789 READABLE_BYTES', '2048 READABLE_KB',
      '2048 READABLE_MB', 'split("b,a,b") STRINGS_FROM_LIST', 'split("b,a,b") UNIQUE', 'split("b,a,b") MEMBER_COUNT',
    ]
    run: printf 'SELECT BARE\n%s PRINTAS %s\n' $VALUE > format && condor_q alice -constraint ProcId==0 -pr format
    keep: usage

title: condor_run and condor_qsub submit a command without a submit file
scheduler: htcondor
covers: [condor_run, condor_qsub, condor_q]
pool: {like: access-point}
steps:
  - run: printf '#!/bin/sh\n#PBS -N named\necho "$GIVEN"\n' > script && chmod +x script
witness:
  run: condor_run -u local 'echo ran' | grep ran
observe:
  - name: output and status
    run: condor_run -u local -a 'environment = GIVEN=yes' 'echo "out $GIVEN"; echo err >&2; exit 3'
  - name: held by qsub
    run: >-
      condor_qsub -h -o out -e err -p 5 -v GIVEN=yes -l mem=200MB script; condor_q alice -af:ln JobStatus JobPrio Out Err
      RequestMemory
  - name: no script
    run: condor_qsub nosuch

title: The database keeps a job's script, environment and comments
scheduler: slurm
covers: [squeue, sacct, sacctmgr]
pool: {like: managed}
sharing: busy
steps:
  - run: >-
      printf '#!/bin/sh\n# größe "quoted" \\ back\necho $A\n' > job; A="it's" sbatch --parsable --comment "it's" --extra more
      job > id
witness: {run: sacct -nX -j $(<id) -o State | grep COMPLETED}
observe:
  - {name: the script, run: sacct -B -j $(<id)}
  - {name: a variable, run: sacct --env-vars -j $(<id) | grep ^A=}
  - name: mistakes
    run: eval sacct $VALUE
    each: [-B, -B --env-vars -j $(<id)]
  - name: changing the record
    run: >-
      sacctmgr -i modify job jobid=$(<id) set $VALUE; echo Status=$?; sacct -XP -j $(<id) -o
      Comment,Extra,AdminComment,DerivedExitCode,WCKey,SubmitLine
    each: [Comment=later, DerivedExitCode=7, Extra=less, AdminComment=mine, Colour=red]
  - name: root changing it
    run: >-
      j=$(<~alice/id); sacctmgr -i modify job jobid=$j set AdminComment=a SystemComment=s; sacct -XP -j $j -o
      AdminComment,SystemComment
    user: root
  - {name: bob reads the script, run: sacct -B -j $(squeue -h -t all -u alice -o %i), user: bob}

title: The components of a heterogeneous job have their own requests, and inherit some
scheduler: slurm
covers: [sbatch]
pool: {like: wide}
steps:
  - run: printf '#!/bin/sh\n#SBATCH -c2 -t5 -J first\n#SBATCH hetjob\n#SBATCH -n2 --mem=300 -p short\n' > job
  - run: sbatch --parsable -H job > id
witness: {run: scontrol show job $(<id) | grep HetJobOffset=1}
observe:
  - {name: from directives, run: scontrol show job $(<id), ignore: Reason}
  - name: on the command line
    run: |
      id=$(sbatch -H --parsable $VALUE --wrap true) || exit
      squeue -j $id -S i -O hetjoboffset,name,partition,numtasks,numnodes,timelimit,tres-per-job,comment,nice
    each: ["-n1 : -n2 : -N2", "-J a -t5 --comment=c --nice=3 : -n2", "-t5 : -t9 -J b", "--gpus=1 : -n1", "-n1 :", ": -n2",
      "-n1 : -p nowhere", "--array=1-2 : -n1", "-n1 : --time=never"]

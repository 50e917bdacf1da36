title: The newest version of the API submits, shows, changes and cancels a job
scheduler: slurm
covers: [squeue]
pool: {like: managed}
steps:
  - run: >-
      API=newest rest POST slurm/job/submit '{"job": {"script": "#!/bin/sh", "hold": true, "environment": ["A=b"],
      "current_working_directory": "/tmp", "time_limit": 9}}' > answer
  - run: squeue -h --me -o %i > id
witness: {run: squeue -h --me | grep PD}
observe:
  - {name: the answer, run: cat answer}
  - name: asking
    run: j=$(<id); export API=newest; eval rest $VALUE
    each: [GET slurm/job/$j, 'POST slurm/job/$j ''{"comment": "c"}''', GET slurm/partition/short, GET slurmdb/qos/normal,
           GET slurmdb/user/alice, DELETE slurm/job/$j, GET slurm/job/9999]
  - {name: the job, run: squeue -h --me -t all -o '%T %k %l'}

title: REST submits a heterogeneous job
scheduler: slurm
covers: [sacct]
pool: {like: managed}
steps:
  - run: >-
      rest POST slurm/job/submit '{"jobs": [{"script": "#!/bin/sh\necho $SLURM_HET_SIZE", "environment": ["A=b"],
      "current_working_directory": "/home/alice", "standard_output": "out", "tasks": 1}, {"environment": ["A=b"],
      "current_working_directory": "/home/alice", "tasks": 3}]}' > answer
witness: {run: sacct -nX -o State | grep -c COMPLETED | grep 2}
observe:
  - {name: its output, run: cat out}
  - {name: its record, run: 'sacct -XP -o JobID,JobName,NCPUS,ExitCode'}

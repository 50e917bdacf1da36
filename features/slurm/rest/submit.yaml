title: A job that is submitted through REST runs with what it was given
scheduler: slurm
covers: [scontrol, squeue]
pool: {like: managed}
steps:
  - run: >-
      rest POST slurm/job/submit '{"job": {"script": "#!/bin/bash\nenv | sort; echo $1; umask", "argv": ["job", "first"],
      "name": "web", "current_working_directory": "/home/alice", "environment": ["PATH=/bin", "A=b c"], "standard_output":
      "out", "tasks": 2, "cpus_per_task": 2, "nodes": "1", "time_limit": 5, "memory_per_node": 100}}' > answer
witness: {run: sacct -nX -o State | grep COMPLETED}
observe:
  - {name: the answer, run: cat answer}
  - {name: its output, run: cat out}
  - {name: the job, run: scontrol show job $(squeue -h --me -t all -o %i)}

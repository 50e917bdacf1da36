title: Each field of a submission reaches the job
scheduler: slurm
covers: [scontrol, squeue]
pool: {like: managed}
steps:
  - run: sbatch --parsable -H --wrap true > id
witness: {run: rest GET slurm/ping | grep -i up}
observe:
  - name: with
    run: |
      rest POST slurm/job/submit '{"job": {"script": "#!/bin/sh", "hold": true, "name": "j'$ROW'", "environment": ["A=b"],
        "current_working_directory": "/tmp", '"$VALUE"'}}' | grep -E '"(description|error)"'
      for job in $(squeue -h --me -n j$ROW -o %F); do scontrol show job $job; done
    each:
      - '"account": "lab", "qos": "normal", "partition": "short,debug", "comment": "c", "wckey": "k", "nice": 5'
      - '"nodes": "1-2", "tasks_per_node": 2, "memory_per_cpu": {"set": true, "number": 50}, "temporary_disk_per_node": 9'
      - '"time_limit": {"infinite": true}, "begin_time": 2840140800, "requeue": false, "mail_type": ["END", "FAIL"]'
      - '"tres_per_node": "gres/gpu:1", "licenses": "any:2", "constraints": "fast", "excluded_nodes": ["n2"]'
      - '"array": "1-5%2", "dependency": "singleton", "shared": ["none"], "standard_error": "/tmp/%a"'
      - '"time_limit": "90", "time_minimum": 10, "required_nodes": ["n1"], "minimum_cpus": 3'

title: REST changes, signals and cancels a job
scheduler: slurm
covers: [squeue]
pool: {like: managed}
steps:
  - run: sbatch --parsable -H -t30 --wrap true > id; sbatch --parsable -H -a 1-4 --wrap true > array
witness: {run: squeue -h -j $(<id) | grep PD}
observe:
  - name: posting
    run: changes job $(<id) rest POST slurm/job/$(<id) "$VALUE" | grep -E '^\w|"(description|error|why)"'
    each: ['{"comment": "c", "name": "n"}', '{"time_limit": 10}', '{"time_limit": 99}', '{"partition": "nowhere"}',
           '{"tasks": 3, "memory_per_node": 50}', '{}', '{"colour": 1}']
  - {name: bob cancels, run: rest DELETE slurm/job/$(squeue -h -u alice -n n -o %i), user: bob}
  - name: deleting
    run: j=$(<id) a=$(<array); eval rest DELETE $VALUE
    each:
      - slurm/job/${a}_1?signal=NOSUCH
      - slurm/job/${a}_2
      - slurm/job/$j
      - slurm/job/$j?signal=KILL
      - 'slurm/jobs "{\"jobs\": [\"${a}_3\", \"1\"], \"user_name\": \"alice\"}"'
  - {name: what is left, run: squeue -hr --me -o %i}

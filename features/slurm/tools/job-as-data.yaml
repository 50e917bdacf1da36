title: squeue and scontrol give a job as JSON and YAML
scheduler: slurm
covers: [scontrol, squeue]
pool: {like: managed}
steps:
  - run: >-
      sbatch --parsable -H -J 'a "b"' -N2 -t5 --mem-per-cpu 10 --gres gpu:1 --signal B:USR1@30 --mail-type END -b 2060-01-01
      --wrap true > id
witness: {run: squeue -h -j $(<id) | grep PD}
observe:
  - name: JSON
    run: eval $VALUE
    each: [squeue --json -j $(<id), scontrol --json=v0.0.42 show job $(<id), squeue --json=v0.0.42 --me -t R,
           squeue --json=v0.0.1 -j $(<id), scontrol --json show job 9999]
  - {name: the versions, run: squeue --json=list 2>&1, names: 'data_parser/\S+'}
  - name: YAML
    run: squeue --yaml=v0.0.42 -j $(<id) | grep -E '\b(name|comment|partition|hold|tres_req_str|requeue|nice)"?:'

title: REST shows a job from the controller and from the database
scheduler: slurm
pool: {like: managed}
steps:
  - run: sbatch --parsable -J web -t5 --mem 100 -L any --comment 'größe "q"' --wrap 'srun true; exit 3' > id
witness: {run: sacct -nP -j $(<id) -o State | grep -c FAILED | grep 2}
observe:
  - name: reading
    run: rest GET $VALUE/$(<id)
    each: [slurm/job, slurmdb/job]
  - name: a query
    run: 'rest GET "slurmdb/jobs?users=alice&$VALUE" | grep -E ''"(name": "(web|batch)|description|error)"'''
    each: [skip_steps=true, job_name=other, partition=debug%2Cshort, exit_code=x, start_time=soon, colour=red]
  - name: no such job
    run: rest GET $VALUE
    each: [slurm/job/9999, slurm/job/x, slurm/job/0, slurmdb/job/9999]

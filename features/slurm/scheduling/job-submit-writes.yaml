title: job_submit.lua changes, warns about and refuses jobs and updates
scheduler: slurm
covers: [scontrol, squeue]
pool: {like: strict}
witness: {run: sbatch -H --comment warn --wrap true}
observe:
  - name: the filter does
    run: j=$(sbatch --parsable -H --comment "$VALUE" --wrap true) && squeue -j $j -O Partition,TimeLimit,Name,NumCPUs,MinMemory
    each: [set partition=short, set partition=nowhere, set time_limit=7, set name=renamed, set min_cpus=3,
           set pn_min_memory=64, set colour=red, warn, refuse ERROR, refuse ESLURM_INVALID_ACCOUNT, partition short,
           partition nowhere]
  - name: a variable
    run: await $(sbatch --parsable --comment 'env FROM_FILTER=yes' -o out --wrap 'echo $FROM_FILTER') COMPLETED; cat out
  - name: updating
    run: >-
      j=$(sbatch --parsable -H -t9 --comment $VALUE --wrap true); scontrol update job $j TimeLimit=5; echo Status=$?; squeue -h
      -j $j -o %l
    each: [frozen, capped]
  - {name: srun, run: srun --comment 'refuse ERROR' true}

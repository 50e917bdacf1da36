title: Licenses are asked for with counts, in lists and as alternatives
scheduler: slurm
covers: [sbatch, sbatch --licenses]
pool: {like: wide}
witness: {run: sbatch-record --licenses=solver --wrap true | grep Licenses=solver}
observe:
  - name: --licenses
    run: sbatch-record --licenses="$VALUE" --wrap true
    each: ["solver:4", "solver*4", "solver:2,viewer", "solver,solver", "solver:2|viewer", "solver,viewer|solver", "solver:101",
      "solver:0", "solver:-1", "solver:many", "solver@nowhere", unknown, ""]
  - {name: in the job, run: "srun --licenses=solver:2,viewer bash -c 'env | grep LICENSE'"}

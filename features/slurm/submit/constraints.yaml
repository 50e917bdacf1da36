title: Features are asked for with and, or, counts and brackets
scheduler: slurm
covers: [sbatch, sbatch --constraint, sbatch --prefer, sbatch --batch]
pool: {like: wide}
witness: {run: sbatch-record --constraint=red --wrap true | grep Features=red}
observe:
  - name: --constraint
    run: sbatch-record --constraint=$VALUE --wrap true
    each: ["red&fast", "red,fast", "red&red", "red&blue", "red|blue -N3", "[rack1|rack2] -N2", "[rack1|rack2] -N3",
      "[red*2&blue*1] -N3", "red*3 -N3", "(red|blue)&fast", "(red", "[red&blue]", "red*0", green, RED, red --prefer=fast,
      red --prefer=green, "red|blue --batch=blue", red --batch=green]

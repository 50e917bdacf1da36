title: A waiting array is shown folded, unfolded and by task
scheduler: slurm
covers: [sbatch, sbatch --array, squeue, scontrol]
pool: {like: plain}
steps:
  - run: sbatch --parsable -H --array=1-5,10,20-26:3,100,200,300,400,500,600,700,800,900,910,920,930,940,950,970%2 --wrap true > id
witness: {run: squeue --me -h | grep _}
observe:
  - {name: folded, run: "squeue --me -o '%i|%F|%K|%A'"}
  - {name: cut short, run: SLURM_BITSTR_LEN=$VALUE squeue --me -ho %K, each: ["12", "0"]}
  - {name: some tasks, run: "squeue -r -j $(<id)_2,$(<id)_23 -o '%i|%K|%T'"}
  - {name: one task, run: scontrol show job $(<id)_10}
  - {name: a task that it lacks, run: scontrol show job $(<id)_11}

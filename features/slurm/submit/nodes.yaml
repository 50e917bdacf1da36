title: A count of nodes may be a number, a range or a list of sizes
scheduler: slurm
covers: [sbatch, sbatch --nodes, sbatch --use-min-nodes, sbatch --spread-job, sbatch --contiguous]
pool: {like: plain}
sharing: idle
witness: {run: sbatch-record --nodes=2 --wrap true | grep NumNodes}
observe:
  - name: --nodes
    run: sbatch-record --nodes=$VALUE --wrap true
    each: ["3", "4", "1-3", "2-9", "3-1", "1,3", "1-3:2", "2,2", "0", "-1", "1k", "2-", two, "1-3 --use-min-nodes",
      "2 --contiguous", "1-3 -n3 --spread-job", "1,3 -n2", "3 -n2"]

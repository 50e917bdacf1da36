title: Switches, segments and ports are asked for under a tree topology
scheduler: slurm
covers: [sbatch, sbatch --switches, sbatch --segment, sbatch --resv-ports, sbatch --spread-segments,
  sbatch --consolidate-segments, sbatch --stepmgr]
pool: {like: wide}
witness: {run: sbatch-record --switches=1 --wrap true | grep Switches}
observe:
  - name: the request
    run: sbatch-record $VALUE --wrap true
    each: ["--switches=1@2:00", "--switches=2@1-0", --switches=0, "--switches=1@soon", --switches=some, --segment=2 -N2,
      --segment=2 -N3, --segment=0, --segment=1 --spread-segments, --segment=1 --consolidate-segments, --resv-ports=2,
      --stepmgr]

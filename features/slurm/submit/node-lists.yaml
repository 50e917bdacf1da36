title: Nodes are asked for and excluded by name, by range and in a file
scheduler: slurm
covers: [sbatch, sbatch --nodelist, sbatch --exclude, sbatch --nodefile]
pool: {like: plain}
steps:
  - run: printf 'n3\nn1\nn3\n' > hosts; touch empty; printf '# two of them\nn[1-2]\n' > ranges
witness: {run: sbatch-record --nodelist=n1 --wrap true | grep ReqNodeList}
observe:
  - name: the request
    run: sbatch-record $VALUE --wrap true
    keep: hosts
    each: ["--nodelist=n3,n1", "--nodelist=n1,n1", "--nodelist=n[1-3] -N2", --nodelist=n1 -N2, "--nodelist=n[1-3] -n2",
      --nodelist=n9, "--nodelist=n[1-", --nodelist=, --nodelist=./hosts, --nodefile=hosts, --nodefile=ranges, --nodefile=empty,
      --nodefile=missing, "--exclude=n[1-2]", "--exclude=n[1-3]", --exclude=n9, --exclude=./hosts, --exclude=n1 --nodelist=n1,
      --exclude=n1 -N3]

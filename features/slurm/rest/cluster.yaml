title: REST shows partitions, nodes and the database's lists
scheduler: slurm
pool: {like: managed}
witness: {run: rest GET slurm/ping | grep -i up}
observe:
  - name: reading
    run: rest GET $VALUE
    each: [slurm/ping, slurm/partition/short, slurm/partition/nowhere, slurm/node/n9, slurm/reservation/nothing, slurmdb/tres,
           slurmdb/qos/normal, slurmdb/account/nothing, 'slurmdb/associations?user=alice']
  - {name: a node, run: rest GET slurm/node/n3, ignore: alloc|idle|state|partitions|used|reserv}

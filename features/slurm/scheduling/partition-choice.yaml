title: Node sets make partitions, and a job may name several
scheduler: slurm
covers: [scontrol]
pool: {like: racks}
witness: {run: place -N1}
observe:
  - name: asking for
    run: place $VALUE
    each: [-p amd, -p amd -N5, -p whole, -p whole -N3, '-p all,amd', '-p amd,amd', '-p amd,all -C intel', '-p debug,all -N2',
           -p secret, '-p all,nowhere', -p ALL, -p amd -w a1, -t 3-0]
  - {name: a partition with no nodes, run: sbatch -p empty --wrap true}
  - {name: the partitions, run: scontrol -a show partition}

title: The block topology keeps a job, or each of its segments, within a block
scheduler: slurm
covers: [scontrol, sbatch --segment]
pool:
  workers: 1
  single_node: true
  config:
    all: |
      NodeName=x[01-16] CPUs=2 State=CLOUD
      PartitionName=blocks Nodes=x[01-16]
      SuspendProgram=/bin/true
      ResumeProgram=/bin/true
      SuspendTime=600
      SuspendExcParts=debug
      TopologyPlugin=topology/block
  files:
    all:
      /etc/slurm/topology.conf: |
        BlockName=b1 Nodes=x[01-04]
        BlockName=b2 Nodes=x[05-08]
        BlockName=b3 Nodes=x[09-12]
        BlockName=b4 Nodes=x[13-16]
        BlockSizes=4,8
witness: {run: sbatch --test-only -p blocks --wrap true}
observe:
  - name: asking for
    run: sbatch --test-only -p blocks $VALUE --wrap true
    each: [-N4, -N4 -x x01, -N5, -N8 -x x01, '-N4 -x x01,x05,x09,x13', '-N4 -x x01,x05,x09,x13 --segment 2', -N6 --segment 3,
           -N5 --segment 2, -N10 --segment 5, '-N2 -w x04,x05', -N2 --exclusive=topo, -N16]
  - {name: showing, run: scontrol show topology}

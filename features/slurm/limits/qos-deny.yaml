title: A QOS with DenyOnLimit refuses a job that is too large
scheduler: slurm
covers: [scontrol, squeue, sacctmgr]
pool: {like: managed}
sharing: busy
steps:
  - run: >-
      sacctmgr -i add qos alice_q Flags=DenyOnLimit MaxWall=60 MaxTRESPerJob=cpu=8,mem=1G,gres/gpu=1,license/counted=2
      MaxTRESPerNode=cpu=6 MinTRESPerJob=cpu=2 MaxTRESMinsPerJob=cpu=300
    user: root
  - {run: sacctmgr -i modify user alice set qos+=alice_q, user: root}
witness: {run: sbatch -H -q alice_q -n2 -t1 --mem 10 --wrap true}
observe:
  - name: asking for
    run: j=$(sbatch --parsable -H -q alice_q -n2 --mem 100 $VALUE --wrap true) && squeue -j $j -o '%l %C %D'
    each: [-t60, -t61, -J no-limit, -t UNLIMITED, -t90 --time-min 30, -t1 -n1, -t1 -n9, -t1 -n7 -N1, -t1 -n8 -N2, -t1 -c5,
           -t1 --mem 1025, -t1 -N2 --mem 600, -t1 --mem 0, -t1 -G2, -t1 -N2 --gres gpu:1, -t1 -L counted:3, -t60 -n6,
           -t1 --exclusive]
  - name: growing later
    run: j=$(sbatch --parsable -H -q alice_q -n2 -t1 --mem 100 --wrap true); scontrol update job $j $VALUE
    each: [NumCPUs=9, MinMemoryNode=2000, Licenses=counted:3]

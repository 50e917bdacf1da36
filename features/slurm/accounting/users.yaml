title: A user's associations and default account are managed
scheduler: slurm
covers: [squeue, sacctmgr]
pool: {like: managed}
sharing: busy
steps:
  - {run: 'sacctmgr -i add account alice_a,alice_b && sacctmgr -i add user alice account=alice_a', user: root}
witness: {run: sacctmgr -nP show assoc user=alice | grep alice_a}
observe:
  - name: doing
    run: >-
      sacctmgr -i $VALUE; echo Status=$?; sacctmgr -nP show user alice withassoc
      format=DefaultAccount,AdminLevel,Account,Partition | sort
    user: root
    each: [add user alice account=alice_a, 'add user alice account=alice_b partition=short,debug',
           add user alice account=nothing, add user alice_new, modify user alice set DefaultAccount=alice_a,
           modify user alice set DefaultAccount=root, modify user alice set AdminLevel=King, delete user alice account=alice_a,
           delete user alice account=alice_b partition=debug]
  - name: submitting
    run: j=$(sbatch --parsable -H $VALUE --wrap true) && squeue -h -j $j -o '%a %P'
    each: [-J default, -A alice_b -p short, -A alice_b -p debug]
  - {name: her own default, run: sacctmgr -i modify user alice set DefaultAccount=lab}
  - name: renaming
    run: >-
      sacctmgr -i add user alice_x account=alice_a; sacctmgr -i modify user alice_x set NewName=alice_y; sacctmgr -P show user
      alice_x,alice_y
    user: root
  - {name: as JSON, run: sacctmgr --json show user alice}

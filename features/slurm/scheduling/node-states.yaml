title: A node is drained, taken down and resumed, with a job on it
scheduler: slurm
covers: [scontrol, scancel, sinfo]
pool: {like: contended}
sharing: busy
steps:
  - {run: scontrol create PartitionName=alice_p Nodes=n8 PreemptMode=off, user: root}
  - run: >-
      sbatch --parsable -p alice_p --no-requeue --wrap 'touch up; exec sleep 600' > id; sbatch --parsable -p alice_p --wrap
      'touch up2; exec sleep 600' > again
witness: {run: ls up up2}
observe:
  - name: setting
    run: |
      scontrol update NodeName=n8 $VALUE; echo Status=$?
      until sinfo -h -n n8 -p alice_p -o '%T|%E|%u' | grep -vF '*'; do sleep 0.3; done
    user: root
    each: [State=DRAIN, State=DRAIN Reason=disk, Reason=fan, State=UNDRAIN, State=FAIL Reason=soon, State=RESUME, State=SLEEPY,
           State=DOWN, State=DRAIN Reason=x ResumeAfter=never]
  - name: down
    run: >-
      scontrol update NodeName=n8 State=DRAIN Reason=off; scontrol update NodeName=n8 State=DOWN Reason=off; await $(<~alice/id)
      'NODE_FAIL|FAILED'; await $(<~alice/again) PENDING | cut -d' ' -f1
    user: root
  - {name: the reasons, run: sinfo -R -n n8}
  - name: resuming
    run: scancel -u alice; scontrol update NodeName=n8 State=RESUME; until sinfo -h -n n8 -o %T | grep -qx idle; do sleep 0.3; done
    user: root
  - name: its properties
    run: scontrol update NodeName=n8 $VALUE; echo Status=$?; sinfo -h -n n8 -p alice_p -O Features,features_act,Weight,Comment,Extra
    user: root
    each: ['AvailableFeatures=x,y', ActiveFeatures=x, ActiveFeatures=z, 'AvailableFeatures=x,x', Weight=7 Comment=c Extra=e,
           Weight=heavy, Gres=gpu:1, ActiveFeatures= AvailableFeatures= Weight=1 Comment= Extra=]

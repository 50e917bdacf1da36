title: The completion log has a line for each job that ends
scheduler: slurm
covers: [scancel, sacct]
pool: {like: plain}
sharing: busy
steps:
  - run: >-
      sbatch --parsable -J 'two words' -t5 --comment note --wrap 'exit 2' > id; scancel $(sbatch --parsable -H -J never --wrap
      true)
  - run: sbatch -a 4 -J array --wrap true
witness: {run: grep -c 'UserId=alice(' /var/log/slurm/jobcomp.txt | grep 3, user: root}
observe:
  - {name: its lines, run: grep 'UserId=alice(' /var/log/slurm/jobcomp.txt | sort, user: root}
  - name: through sacct
    run: sacct -c -P -u alice -j $(<~alice/id) $VALUE
    user: root
    each: [-X, -l]

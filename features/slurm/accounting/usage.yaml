title: sstat reports what a running step uses
scheduler: slurm
covers: [squeue, sstat]
pool: {like: managed}
steps:
  - run: sbatch --parsable -N1 -n2 --wrap 'srun sh -c "touch up\$SLURM_PROCID; exec sleep 600"' > id
witness: {run: ls up0 up1}
observe:
  - name: sstat
    run: j=$(<id); eval sstat $VALUE
    each: ['-P -j $j -o JobID,NTasks,NodeList', -P -j $j -o AllocTRES, '-aP -j $j -o JobID,NTasks', -np -j $j.batch -o JobID,
           -j $j.7 -o JobID, -j 9999 -o JobID, -j x, -j $j -o Colour, -o JobID]
  - {name: its columns, run: sstat -P -j $(<id) | head -1}
  - {name: its fields, run: sstat -e, names: '\w+'}
  - name: its processes
    run: sstat -inP -j $(<id).0 | sed -E 's/[0-9]+(,|$)/PID\1/g'
  - {name: bob asks, run: sstat -nP -o JobID -j $(squeue -h -u alice -o %i).0, user: bob}
  - {name: what it measures, run: "sstat -nP -j $(<id).0 -o TRESUsageInMax | grep -oE '[a-z/]+=' | xargs"}

title: The memory and the processes of a running job are shown
scheduler: slurm
covers: [sstat, sstat --allsteps, sstat --pidformat, sstat --noconvert]
pool: {like: guest}
steps:
  - run: sbatch --parsable --mem=200 --wrap 'dd if=/dev/zero bs=50M count=1 status=none | sleep 600' > id
witness: {run: '(($(sstat -nP --noconvert -j $(< id).batch -o MaxRSS) + 0 >= 50 << 20))'}
observe:
  - {name: the steps, run: 'sstat -P --allsteps -j $(< id) -o JobID,NTasks,MaxRSSNode,MaxRSSTask'}
  - name: the processes
    run: echo "Processes = $(sstat -nP --pidformat -j $(< id).batch | cut -d'|' -f3 | tr , ' ' | wc -w)"
  - {name: a step that is not there, run: sstat -P -j $(< id).7 -o JobID}
  - {name: without a step, run: sstat -P -j $(< id) -o JobID; scancel --me}

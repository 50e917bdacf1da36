title: sbcast copies a file to a job's nodes, and replaces one only if forced
scheduler: slurm
covers: [sbcast]
pool: {like: wide}
steps:
  - run: |
      salloc --no-shell -N2 && squeue --me -ho %i > id
      seq 100000 > data; chmod 640 data; touch -d 2001-02-03 data; touch empty
witness: {run: sbcast -f -j $(<id) data /tmp/alice.first}
observe:
  - name: the copy
    run: sbcast -j $(<id) $VALUE
    sort: true
    each: [data /tmp/alice.first, --force empty /tmp/alice.first, --preserve data /tmp/alice.kept,
      --compress --size=64k data /tmp/alice.packed, --compress=none --treewidth=off --timeout=20 data /tmp/alice.flat,
      --compress=zip data /tmp/alice.zip, missing /tmp/alice.missing, ". /tmp/alice.folder", data /nowhere/file, data]
  - name: on the nodes
    run: srun --jobid=$(<id) -N2 -l sh -c 'cd /tmp; cksum alice.*; stat -c "%n %U %a" alice.*; date -r alice.kept +%F'
    sort: true
  - {name: outside a job, run: sbcast data /tmp/alice.outside}

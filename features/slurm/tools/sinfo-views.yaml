title: sinfo groups, filters and sorts partitions and nodes
scheduler: slurm
covers: [sinfo]
pool: {like: racks}
witness: {run: sinfo -h -p all | grep all}
observe:
  - name: with
    run: sinfo $VALUE
    each: [-a, -s, '-N -S N,P', -l, -Nl -p whole, '-e -o %P,%c,%m,%N', '-o %P,%c,%m,%N', -Ra, '-p amd,whole', '-p amd,amd',
           -p nowhere, '-n a[1-2],c1', -n z9, -t idle, '-t drain,idle', -t idle&cloud, -t powered_down, -t sleepy, -S -P,
           '-N -p all -S -m,N', -a -F, -T, --hide -h]
  - name: with the variable
    run: env $VALUE sinfo
    each: [SINFO_PARTITION=amd, SINFO_FORMAT=%R, SINFO_SORT=-P]

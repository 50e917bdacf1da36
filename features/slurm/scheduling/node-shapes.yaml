title: A job goes to the lightest nodes that fit its CPUs, memory and disk
scheduler: slurm
pool: {like: racks}
witness: {run: place -N1}
observe:
  - name: asking for
    run: place $VALUE
    each: [-n1, -n9, -c9, -c33, --mem 8001, --mem 0, --mem 65G, -n8 --mem-per-cpu 2000, --tmp 100, --mincpus 16,
           --threads-per-core 2, --cores-per-socket 5, --sockets-per-node 3, -N2-9, -N11, -n128, -n129, --exclusive,
           -N3 --ntasks-per-node 8, -n4 --spread-job, -N1-4 -n4 --use-min-nodes, -C fat -n1, -C fat -n3 --hint nomultithread,
           -N3 --contiguous -x a2, -w b2 -N2, -w a1 -x a1]

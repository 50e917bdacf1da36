title: srun copies a program, and its libraries, to the nodes before it runs it
scheduler: slurm
covers: [srun, srun --bcast, srun --compress, srun --send-libs, srun --bcast-exclude]
pool: {like: wide}
steps:
  - run: printf '#!/bin/sh\necho "$0"\n' > /tmp/alice.local; chmod +x /tmp/alice.local; cp /bin/ls /tmp/alice.ls
witness: {run: srun --bcast=/tmp/alice.first /tmp/alice.local | grep first}
observe:
  - name: where it runs
    run: srun $VALUE /tmp/alice.local
    sort: true
    each: [--bcast, --bcast=/tmp/, --bcast=/tmp/alice.copy -N2 --compress=lz4, --bcast=relative, --bcast=/nowhere/copy]
  - name: its libraries
    run: srun --bcast=/tmp/alice.$ROW $VALUE /tmp/alice.ls /tmp/alice.${ROW}_libs | grep -E 'libc\.so'
    each: [--send-libs --bcast-exclude=NONE, --send-libs, --send-libs=no]
  - name: its libraries and its place together
    run: srun --send-libs --bcast-exclude=NONE $VALUE /tmp/alice.ls -d /
    each: [--bcast, --bcast=/tmp/, --bcast=alice.relative, --bcast=/tmp/alice.packed --compress=lz4]

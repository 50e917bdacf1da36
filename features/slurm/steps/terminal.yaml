title: The first task can have a terminal
scheduler: slurm
covers: [srun, srun --pty]
pool: {like: plain}
witness: {run: "script -qec 'srun --pty tty' /dev/null < <(sleep 20 2> /dev/null) | grep /dev/pts"}
observe:
  - name: under a terminal
    run: script -qec "stty rows 30 cols 100; srun $VALUE; echo status \$?" /dev/null < <(sleep 20 2> /dev/null)
    mask: '(?<=pts/)\d+'
    each: [--pty stty size, "--pty sh -c 'exit 4'", -N1 -n2 --pty tty, tty, --pty=9 tty]
  - {name: without one, run: srun --pty echo ran}

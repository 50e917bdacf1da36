title: salloc runs a command on the submit node, and ends with its status
scheduler: slurm
covers: [salloc]
pool: {like: plain}
witness: {run: salloc printenv SLURM_JOB_ID}
observe:
  - name: the command
    run: eval "salloc $VALUE"
    ignore: has been revoked
    mask: 'JOB\d+'
    each: [hostname, "sh -c 'exit 7'", "sh -c 'kill -TERM $$'", no-such-program, --quiet --no-bell true, --chdir=/tmp pwd,
      --chdir=/nowhere pwd, -c5 true, --array=1-2 true, --wait-all-nodes=1 -N2 srun echo task, --kill-command=NOSUCH true,
      --immediate=1 --begin=now+1hour true]
  - {name: with a shell, run: "echo 'echo in $SLURM_JOB_NAME' | SHELL=/bin/sh salloc -Q"}

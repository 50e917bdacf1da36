title: srun says why it gets no allocation
scheduler: slurm
covers: [srun, srun --partition, srun --qos, srun --reservation, srun --priority, srun --begin, srun --hold, srun --immediate,
  srun --clusters, srun --cluster-constraint, srun --bb, srun --bbf, srun --mcs-label, srun --core-spec, srun --thread-spec,
  srun --no-allocate, srun --deadline, srun --resources, srun --segment, srun --mem-update]
pool: {like: plain}
witness: {run: srun --clusters=batchlab --qos=normal echo ran | grep ran}
observe:
  - name: the request
    run: srun $VALUE echo ran
    mask: 'JOB\d+'
    each: [--partition=nowhere, --qos=unknown, --reservation=unknown, --priority=high, --begin=someday,
      --begin=now+1hour --immediate, --hold --immediate, --clusters=elsewhere, --cluster-constraint=big, --bb=capacity=1G,
      --bbf=missing, --mcs-label=secret, --core-spec=-1, --thread-spec=many, --no-allocate, --deadline=2001-01-01, --jobid=9,
      --array=1-2, "--resources=flat:2", --segment=x, --mem-update=20]
  - {name: a status of its own when it cannot start at once, run: SLURM_EXIT_IMMEDIATE=43 srun --hold --immediate true}

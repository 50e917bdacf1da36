title: A job asks for a burst buffer, a container or a cluster that the site does not have
scheduler: slurm
covers: [sbatch, sbatch --bb, sbatch --bbf, sbatch --clusters, sbatch --cluster-constraint, sbatch --container,
  sbatch --container-id, sbatch --resources]
pool: {like: plain}
steps:
  - run: echo '#DW jobdw capacity=1GB' > buffer; printf '#!/bin/sh\ntrue\n' > job
witness: {run: sbatch -H --clusters=batchlab job | grep batchlab}
observe:
  - name: the request
    run: sbatch-record $VALUE job
    each: [--bb=capacity=1G, --bbf=buffer, --bbf=missing, --clusters=batchlab, --clusters=all, "--clusters=batchlab,batchlab",
      --clusters=elsewhere, "--clusters=batchlab,elsewhere", --cluster-constraint=big, "--cluster-constraint=!big",
      --container=/nowhere --container-id=one, "--resources=flat:2"]

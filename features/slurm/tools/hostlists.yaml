title: scontrol expands and folds host lists
scheduler: slurm
covers: [scontrol]
pool: {like: plain}
witness: {run: scontrol show hostnames a1 | grep a1}
observe:
  - name: expanding
    run: scontrol show hostnames "$VALUE"
    each: ['a[1-3]', 'a[08-10],b', 'a[1-2]b[3-4]', 'a[1,1]', 'a[1-2].x.invalid', '[1-2]', 'a[3-1]', 'a[1-', 'a[]', 'a[1-2]]',
           'a[x-z]', 'a,,b', 'a[001-2]']
  - name: folding
    run: scontrol show hostlist "$VALUE"; scontrol show hostlistsorted "$VALUE"
    each: ['a3,a1,a2', 'a1,a1,a2', 'a9,a10,a09', 'b1,a2,b2,a1', 'r1x1,r1x2,r2x1', 'a[1-3],a[2-5]', /nowhere]
  - name: from the job's variable
    run: env "$VALUE=a[1-2]" scontrol show hostnames
    each: [SLURM_JOB_NODELIST, SLURM_NODELIST]

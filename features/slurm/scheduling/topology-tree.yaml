title: A job is kept under as few switches as it can be
scheduler: slurm
covers: [scontrol, sbatch --switches]
pool: {like: racks}
witness: {run: place -N1}
observe:
  - name: asking for
    run: place $VALUE
    each: [-N4, -N4 -x a1, -N5, '-N3 -x a[1-2]', -N2 -w b4, '-w a1,b1 -N3', -N4 -x a1 --switches 1, -n20, '-N2 -x a[1-3]']
  - name: showing
    run: scontrol show topology $VALUE
    each: [s1, b2, switch=s1, node=b2, nothing]
  - {name: all of it, run: scontrol show topology}

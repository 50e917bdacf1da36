title: Counted, matching and preferred features decide which nodes a job is given
description: A forecast ignores these, so the jobs are really given nodes. That powers them up.
scheduler: slurm
covers: [squeue, sbatch --constraint, sbatch --prefer]
pool: {like: racks}
sharing: none
witness: {run: place -N1}
observe:
  - name: asking for
    run: |
      j=$(sbatch --parsable $VALUE --wrap true) || exit
      until squeue -h -j $j -t CF -o 'NodeList=%N Features=%f' | grep .; do sleep 0.3; done
    each: ['-N2 --constraint [rack2|rack3]', '-N2 -C [intel*1&fat*1]', -N3 -C fat*2, '-N2 -C [(amd&fat)*1&intel*1]',
           --prefer fat, --prefer fat -N3, --prefer rack2 -C amd, --prefer arm]

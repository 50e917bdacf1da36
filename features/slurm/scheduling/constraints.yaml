title: A constraint picks nodes by their features
scheduler: slurm
covers: [sbatch --constraint, sbatch --prefer]
pool: {like: racks}
witness: {run: place -N1}
observe:
  - name: two nodes with
    run: place -N2 --constraint "$VALUE"
    each: [intel, amd, fat, amd&rack3, 'amd,rack2', intel|fat, amd&amd, intel&amd, '[rack2|rack3]', '[intel*1&fat*1]', fat*1,
           fat*3, (intel|amd)&rack2, '[(amd&fat)*1&intel*1]', '[rack1|rack2]&[amd|intel]', INTEL, arm, amd&, (amd, amd*0,
           '!amd']
  - name: preferring
    run: place $VALUE
    each: [--prefer fat, --prefer fat -N3, --prefer rack2 -C amd, --prefer arm]

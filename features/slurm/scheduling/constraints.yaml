title: A constraint picks nodes by their features
scheduler: slurm
covers: [sbatch --constraint]
pool: {like: racks}
witness: {run: place -N1}
observe:
  - name: two nodes with
    run: place -N2 --constraint "$VALUE"
    each: [intel, amd, fat, amd&rack3, 'amd,rack2', intel|fat, amd&amd, intel&amd, (intel|amd)&rack2,
           '[rack1|rack2]&[amd|intel]', INTEL, arm, amd&, (amd, amd*0, '!amd']

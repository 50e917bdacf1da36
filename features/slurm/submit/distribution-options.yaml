title: A distribution and a binding of memory are checked at submission
scheduler: slurm
covers: [sbatch, sbatch --distribution, sbatch --mem-bind]
pool: {like: wide}
witness: {run: sbatch -H -v --distribution=cyclic --wrap true 2>&1 | grep cyclic}
observe:
  - name: --distribution
    run: set -o pipefail; sbatch -H -v -N2 -n4 --distribution="$VALUE" --wrap true 2>&1 | grep -iE 'distribution|error'
    each: ["block:cyclic", "cyclic:fcyclic:block", "*:block", "block,Pack", NoPack, plane=2, plane, plane=0, plane=8, arbitrary,
      fcyclic, random]
  - name: --mem-bind
    run: set -o pipefail; sbatch -H -v --mem-bind="$VALUE" --wrap true 2>&1 | grep -iE 'bind|error'
    each: [local, "verbose,rank", "prefer,map_mem:0,1", "mask_mem:0x1*2", map_mem, sort, far]

title: Directives of PBS and LSF are translated unless they are to be ignored
scheduler: slurm
covers: [sbatch, sbatch --ignore-pbs]
pool: {like: plain}
witness: {run: "printf '#!/bin/sh\\n#PBS -N pbs\\n' | sbatch-record | grep JobName=pbs"}
observe:
  - name: the lines
    run: printf '#!/bin/sh\n%b\ntrue\n' "$VALUE" | sbatch-record
    each: ["#PBS -l nodes=2:ppn=2,walltime=01:00:00", "#PBS -l select=2:ncpus=2:mpiprocs=2", "#PBS -l mem=1gb",
      "#PBS -o out -e err -q debug", "#PBS -m abe -M bob", "#PBS -t 1-3", "#PBS -A lab -p 5", "#PBS -l walltime=soon",
      "#PBS -Y", '#PBS -N pbs\n#SBATCH -J slurm', "#BSUB -J lsf -n 2 -W 30", "#BSUB -o out -q debug -x", "#BSUB -M 100",
      '#SBATCH --ignore-pbs\n#PBS -N pbs']
  - {name: ignored, run: "printf '#!/bin/sh\\n#PBS -N pbs\\n#BSUB -n 2\\n' | sbatch-record --ignore-pbs"}

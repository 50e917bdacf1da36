title: A batch job is told its GPUs, and they are accounted for
scheduler: slurm
covers: [sbatch, sbatch --gres, sacct]
pool: {like: plain}
steps:
  - run: sbatch --parsable --gres=gpu:2 -o out --wrap 'env | grep -E "GPU|DEVICE|ZE_" | sort; srun printenv SLURM_STEP_GPUS' > id && await-jobs
    timeout: 90
witness: {run: sacct -Xn -j $(<id) -o state | grep COMPLETED}
observe:
  - {name: its variables, run: cat out}
  - {name: the records, run: "sacct -P -j $(<id) -o jobid,reqtres,alloctres"}
  - {name: a job without any, run: "CUDA_VISIBLE_DEVICES=5 srun sh -c 'echo ${CUDA_VISIBLE_DEVICES-unset}'"}

PACKAGE_NAMES=(slurmctld)
MORE_PACKAGES=(slurmd slurm-client munge)
REQUIRED=(slurmctld slurmd sbatch scontrol squeue)

PACKAGE_NAMES=(slurmctld)
MORE_PACKAGES=(slurmd slurm-client munge)
REQUIRED=(slurmctld slurmd sbatch scontrol squeue)
# See ledger.c.
LEDGER_OPTIONS=('-DJOB_VARIABLE="SLURM_JOB_ID"')

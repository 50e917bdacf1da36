PACKAGE_NAMES=(slurmctld)
MORE_PACKAGES=(slurmd slurm-client munge)
REQUIRED=(slurmctld slurmd sbatch scontrol squeue)
# See ledger.c.
TOOLS='sacct sacctmgr salloc sattach sbatch sbcast scancel scontrol scrontab scrun sdiag sh5util sinfo sprio squeue'
TOOLS+=' sreport srun sshare sstat strigger'
PRELOAD_OPTIONS=('-DJOB_VARIABLE="SLURM_JOB_ID"' '-DSTOP_COMMANDS="scontrol*:shutd* scontrol*:tak* sacctmgr*:shutd*"')

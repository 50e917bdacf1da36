# The packages to install: the first of these sets that is on offer. They are Debian's, SchedMD's .deb, its and EPEL's
# .rpm, and OpenHPC's.
PACKAGE_SETS=('slurmctld slurmd slurm-client' 'slurm-smd-slurmctld slurm-smd-slurmd slurm-smd-client'
    'slurm-slurmctld slurm-slurmd slurm' 'slurm-slurmctld-ohpc slurm-slurmd-ohpc slurm-ohpc')
REQUIRED=(slurmctld slurmd sbatch scontrol squeue)
HELPERS=()
CONFIG_FOLDER=/etc/slurm
# See ledger.c.
TOOLS='sacct sacctmgr salloc sattach sbatch sbcast scancel scontrol scrontab scrun sdiag sh5util sinfo sprio squeue'
TOOLS+=' sreport srun sshare sstat strigger'
PRELOAD_OPTIONS=('-DJOB_VARIABLE="SLURM_JOB_ID"' '-DSTOP_COMMANDS="scontrol*:shutd* scontrol*:tak* sacctmgr*:shutd*"')

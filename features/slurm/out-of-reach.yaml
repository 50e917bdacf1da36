It reboots the node: [sbatch --reboot, srun --reboot]
It needs an OCI runtime, which needs privileges: [scrun, srun --container, srun --container-id, srun --container-type]

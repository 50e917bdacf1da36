#!/bin/sh
#SBATCH --partition=batch --time=5 --chdir=/tmp
# Succeeds only if the site's prolog and Lua plugin have both run.
test -d "/tmp/scratch-$SLURM_JOB_ID" && scontrol show job "$SLURM_JOB_ID" | grep Comment=checked

#!/bin/sh
mkdir -p "/tmp/scratch-$SLURM_JOB_ID"

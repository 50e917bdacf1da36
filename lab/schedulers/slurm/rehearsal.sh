#!/bin/bash
# What an upgrade rehearsal asks of a Slurm pool. The first argument names a function.
set -eo pipefail

STATE=/var/spool/slurmctld

# submit KIND STATE NAME
submit() {
    local options=(--job-name="$3" --partition=debug --time=60 --mem=32 --output=/dev/null --chdir=/tmp)
    local command="/usr/local/bin/lab-job $3 $2"
    case $1 in
    array) options+=(--array=1-2) ;;
    multi-node) options+=(--nodes=2) command="srun $command" ;;
    esac
    case $2 in
    held) options+=(--hold) ;;
    idle) options+=(--dependency="afterany:$(cat last-running)") ;;
    esac
    mapfile -t -O ${#options[@]} options < /etc/batchlab/job-options
    id=$(sbatch --parsable "${options[@]}" --wrap "$command")
    if [ "$2" = running ]; then echo "$id" > last-running; fi
}

# submit_own FILE STATE NAME
# With --export=NONE, a slurmd of 24.11 or later wants new namespaces to log in as the user, and exits without them.
submit_own() { sbatch --job-name="$3" --export=ALL $([ "$2" != held ] || echo --hold) "./$1"; }

named() { squeue --all --noheader --format '%j %F' | awk -v name="$1" '$1 ~ name { print $2 }' | sort -u; }

open_idle() { :; } # they wait for the running jobs alone
release() { named "$1" | xargs -rn 1 scontrol release; }
cancel() { named "$1" | xargs -r scancel; }

# A line for each job: its name, and held, queued, done or failed.
jobs() {
    squeue --all --noheader --array --format '%j %r' | awk '{ print $1, (tolower($0) ~ / .*held/ ? "held" : "queued") }'
    sed -nE 's/.* Name=(\S+) JobState=(\S+).*/\1 \2/p' /var/log/slurm/jobcomp.txt |
        awk '{ print $1, ($2 == "COMPLETED" ? "done" : "failed") }'
}

# A line for each node that is in the pool: its name, and the version that its daemons report.
versions() {
    scontrol show config | sed -n 's/^SLURM_VERSION *= */ctl /p'
    scontrol --oneliner show nodes | sed -nE '/ State=\S*(DOWN|DRAIN|NOT_RESP|\*)/d; s/^NodeName=(\S+).* Version=(\S+).*/\1 \2/p'
}

settings() { scontrol show config | grep -vE '^(BOOT_TIME|HASH_VAL|NEXT_JOB_ID) '; }

# Why the first job that waits does so.
why_idle() { squeue --all --noheader --states=PD --format '%j %r' | awk '$1 ~ /^running-/ { $1 = ""; print "Slurm says:" $0 }' | tail -n 1; }

advice() { :; }
crons() { :; }

save_state() { cp -a $STATE $STATE.before; }

# An older release cannot read what a newer one has saved. Job ids will be given out again, so slurmd must forget them.
restore_state() {
    rm -f /var/spool/slurmd/cred_state*
    if [ -e $STATE.before ]; then rm -r $STATE && mv $STATE.before $STATE; fi
}

"$@"

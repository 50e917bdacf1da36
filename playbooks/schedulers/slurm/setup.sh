#!/bin/bash
. /etc/batchlab/build.sh

[ -n "$(find -L "$(release_root)"/lib*/ -maxdepth 3 -name auth_munge.so -print -quit 2>/dev/null)" ] ||
    refuse "it was built without munge, which the lab's pools authenticate with: there is no auth_munge.so in it"
provide munged munge
preload ledger crash_handler clock

# Slurm is not relocatable: the prefix that it was built for must lead to where it is now.
if [ -e /opt/release ]; then
    for file in "$(command -v slurmd)" /opt/release/lib*/slurm/libslurmfull.so; do
        built_for=$(grep -aoP '(?<![[:print:]])/[[:print:]]+(?=/lib(64)?/slurm\x00)' "$file" 2>/dev/null | head -n 1)
        if [ -n "$built_for" ] && [ ! -e "$built_for" ]; then
            mkdir -p "$(dirname "$built_for")"
            ln -s /opt/release "$built_for"
        elif [ -n "$built_for" ] && [ ! -e "$built_for/sbin/slurmd" ]; then
            cp -rsn /opt/release/. "$built_for"
        fi
    done
    # A package would depend on these, such as json-c for slurmrestd and Lua for job_submit.lua.
    install_libraries_of /opt/release/lib*/slurm/*.so
fi

id slurm 2>/dev/null || useradd --system --user-group slurm
rm -rf /etc/slurm /etc/munge/munge.key /var/log/slurm
install -d /etc/slurm /var/spool/slurmd /run/munge /var/lib/munge /var/log/munge
chown root /run/munge /var/lib/munge /var/log/munge
install -d -o slurm /var/spool/slurmctld /var/log/slurm

# Old releases read their config even to print their version.
printf '%s\n' ClusterName=x ControlMachine=localhost > /tmp/slurm.conf
SLURM_CONF=/tmp/slurm.conf timeout 20 slurmctld -V | grep -oE '[0-9]+\.[0-9]+\.[0-9]+' | head -n 1 > /etc/batchlab/version
rm /tmp/slurm.conf

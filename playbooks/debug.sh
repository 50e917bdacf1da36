#!/bin/bash
# gdb, and whatever debug symbols can be had.
. /etc/batchlab/build.sh

provide gdb gdb

got=()
if has apt-get; then
    # Debian keeps symbols in an archive beside the main one, which not every mirror carries.
    apt-get indextargets --format '$(REPO_URI) $(RELEASE)' 'Label: Debian' | awk '$2 !~ /-/' | head -n 1 |
        sed -E 's|^(.*)/ (.*)|deb \1-debug \2-debug main|' > /etc/apt/sources.list.d/debug.list
    apt-get -q update || true
    installed=$(dpkg-query -W -f '${db:Status-Abbrev} ${Package}\n' | awk '$1 == "ii" && $2 ~ /condor|classad|slurm/ { print $2 }')
    for package in $installed libc6; do
        for symbols in "$package-dbgsym" "$package-dbg"; do
            if offered "$symbols" && install_packages "$symbols=$(dpkg-query -W -f '${Version}' "$package")"; then
                got+=("$symbols")
                break
            fi
        done
    done
    rm /etc/apt/sources.list.d/debug.list
elif dnf -qy debuginfo-install "$(rpm -qf "$(command -v "${REQUIRED[0]}")")"; then
    got+=(debuginfo)
fi
echo "${got[*]}" > /etc/batchlab/symbols

#!/bin/bash
# gdb, and whatever debug symbols can be had.
. /etc/batchlab/build.sh

provide gdb gdb

got=()
if has apt-get; then
    refresh_packages
    # Debian keeps symbols in an archive beside the main one, which not every mirror carries.
    apt-get indextargets --format '$(REPO_URI) $(RELEASE)' 'Label: Debian' | awk '$2 !~ /-/' | head -n 1 |
        sed -E 's|^(.*)/ (.*)|deb \1-debug \2-debug main|' > $SOURCES/debug.list
    apt-get -q update || true
    for package in $(release_packages | cut -d= -f1) libc6; do
        for symbols in "$package-dbgsym" "$package-dbg"; do
            if offered "$symbols" && apt_install "$symbols=$(installed_version "$package")"; then
                got+=("$symbols")
                break
            fi
        done
    done
    rm $SOURCES/debug.list
elif refresh_packages && run_dnf debuginfo-install "$(rpm -qf "$(command -v "${REQUIRED[0]}")")"; then
    got+=(debuginfo)
fi
echo "${got[*]}" > /etc/batchlab/symbols

#!/bin/bash
. /etc/batchlab/build.sh

root=$(release_root)
sbin=$(dirname "$(command -v condor_master)")
libexec=$(dirname "$(find "$root/libexec" "$root/lib" -name condor_shared_port 2>/dev/null | head -n 1)")
[ "$libexec" != . ] || refuse "it lacks the scheduler's daemons: there is no condor_shared_port in it"
printf '%s\n' "RELEASE_DIR = $root" "SBIN = $sbin" "BIN = $root/bin" "LIBEXEC = $libexec" > /etc/batchlab/paths.conf
CONDOR_CONFIG=ONLY_ENV condor_version | sed -n 's/^.CondorVersion: \([0-9.]*\).*/\1/p' > /etc/batchlab/version

# A site that uses SSL gets certificates of the lab's making.
provide openssl openssl

# A tarball or a prefix keeps the Python bindings to itself. The credmon and several tools import them too.
bindings=/opt/release/lib/python3
if [ -d $bindings ]; then
    provide python3 python3
    folder=$(python3 -c 'import site; print(site.getsitepackages()[0])')
    mkdir -p "$folder"
    printf '%s\n' $bindings $bindings/dist-packages > "$folder/htcondor-release.pth"
    mapfile -t modules < <(find $bindings/ -name '*.so')
    install_libraries_of "${modules[@]}"
fi

preload ledger crash_handler clock

id condor 2>/dev/null || useradd --system --user-group condor
# A package's own config and keys would make every source of a release behave differently.
rm -rf /etc/condor /var/log/condor/*
mkdir -p /etc/condor/config.d
mkdir -m 700 /etc/condor/passwords.d /etc/condor/tokens.d
install -d -o condor -g condor /var/log/condor /var/lib/condor/{spool,execute,lock,run}

#!/bin/bash
# A tarball or an install prefix, which arrives as a tarball too.
. /etc/batchlab/build.sh

archive=$(echo /opt/delivery/*)
case $archive in
*.xz | *.txz) provide xz xz-utils xz ;;
*.bz2 | *.tbz2) provide bzip2 bzip2 ;;
esac
mkdir /opt/unpacked
tar --no-same-owner -xf "$archive" -C /opt/unpacked || refuse "the archive is damaged or cut off"
rm -r /opt/delivery
# Jobs and daemons run as other users than whoever built it.
chmod -R a+rX /opt/unpacked

program=$(find /opt/unpacked -type f -path "*/*bin/${REQUIRED[0]}" | head -n 1)
[ -n "$program" ] || refuse "it holds no daemons: there is no ${REQUIRED[0]} in it"
ln -s "$(dirname "$(dirname "$program")")" /opt/release
# Last in line, for programs whose own search path misses the release's libraries.
printf '/opt/release/%s\n' lib lib64 {lib,lib64}/{condor,slurm} > /etc/ld.so.conf.d/zz-release.conf
ldconfig

#!/bin/bash
# finish.sh USER UID
. /etc/batchlab/build.sh

provide python3 python3
provide pgrep procps procps-ng
id "$1" 2>/dev/null || useradd --create-home --non-unique --uid "$2" --shell /bin/bash "$1"

. /etc/os-release
echo "$PRETTY_NAME, $(uname -m)" > /etc/batchlab/platform

rm -rf /var/lib/apt/lists/* /var/cache/apt/archives/*.deb /var/cache/apt/*.bin /var/cache/dnf
rm -f /etc/apt/apt.conf.d/99batchlab-host /etc/batchlab/host* /etc/batchlab/refreshed

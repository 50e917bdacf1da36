#!/bin/bash
# finish.sh USER UID
. /etc/batchlab/build.sh

grep -qE '^[0-9]+(\.[0-9]+)+$' /etc/batchlab/version || refuse "its programs do not print a version"
provide python3 python3
provide pgrep procps procps-ng
id "$1" 2>/dev/null || useradd --create-home --non-unique --uid "$2" --shell /bin/bash "$1"
# Daemons crash under any user id.
install -d -m 755 /var/log/batchlab
install -d -m 1777 /var/log/batchlab/crashes

. /etc/os-release
echo "$PRETTY_NAME, $(uname -m)" > /etc/batchlab/platform
[ -e /etc/batchlab/symbols ] || echo > /etc/batchlab/symbols

forget_the_host

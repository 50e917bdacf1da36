#!/bin/bash
# finish.sh USER UID
. /etc/batchlab/build.sh

grep -qE '^[0-9]+(\.[0-9]+)+$' /etc/batchlab/version || refuse "its programs do not print a version"
provide python3 python3
provide pgrep procps procps-ng
# A site's playbook needs a Python that Ansible's modules can use, and EL8's python3 is 3.6.
python=python3
if ! python3 -c 'import sys; sys.exit(sys.version_info < (3, 9))'; then
    for name in python3.12 python3.11; do
        if has $name || offered $name; then
            provide $name $name
            python=$name
            break
        fi
    done
fi
ln -sf "$(command -v $python)" /usr/local/bin/python-for-ansible
id "$1" 2>/dev/null || useradd --create-home --non-unique --uid "$2" --shell /bin/bash "$1"
# Daemons crash under any user id.
install -d -m 755 /var/log/batchlab
install -d -m 1777 /var/log/batchlab/crashes

echo "$PRETTY_NAME, $(uname -m)" > /etc/batchlab/platform
[ -e /etc/batchlab/symbols ] || echo > /etc/batchlab/symbols

forget_the_host

# Shell functions for the image playbook's scripts.
set -e
. /etc/batchlab/facts.sh
export DEBIAN_FRONTEND=noninteractive LC_ALL=C
export PATH=/opt/release/sbin:/opt/release/bin:/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin
# The host's proxy, if it has one.
if [ -f /etc/batchlab/host.env ]; then . /etc/batchlab/host.env; fi

# The fault is the release's, not the lab's.
refuse() {
    echo "unusable release: $*"
    exit 1
}

has() { command -v "$1" >/dev/null; }

refresh_packages() {
    if has apt-get && [ ! -e /etc/batchlab/refreshed ]; then
        apt-get -q -o APT::Update::Error-Mode=any update && touch /etc/batchlab/refreshed
    fi
}

offered() {
    refresh_packages || exit
    apt-cache policy "$1" | grep -q 'Candidate: [0-9]'
}

install_packages() {
    refresh_packages
    # Installing a package must not start its daemons.
    printf '#!/bin/sh\nexit 101\n' > /usr/sbin/policy-rc.d
    chmod +x /usr/sbin/policy-rc.d
    if has apt-get; then
        apt-get -qy -o Dpkg::Use-Pty=0 --no-install-recommends install "$@"
    else
        dnf -qy --setopt=install_weak_deps=False install "$@"
    fi
}

# provide COMMAND DEB [RPM]
provide() {
    if has "$1"; then return; fi
    if has apt-get; then install_packages "$2"; else install_packages "${3:-$2}"; fi
}

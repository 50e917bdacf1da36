# Shell functions for the image playbook's scripts.
set -e
export DEBIAN_FRONTEND=noninteractive LC_ALL=C
export PATH=/opt/release/sbin:/opt/release/bin:$PATH:/usr/local/sbin:/usr/sbin:/sbin
. /etc/batchlab/facts.sh
# The host's proxy, if it has one.
. /etc/batchlab/host.env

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
    [ "$(apt-cache policy "$1" | head -n 1)" = "$1:" ] && apt-cache policy "$1" | grep -q 'Candidate: [0-9]'
}

install_packages() {
    refresh_packages || exit
    if has apt-get; then
        # Installing a package must not start its daemons.
        printf '#!/bin/sh\nexit 101\n' > /usr/sbin/policy-rc.d
        chmod +x /usr/sbin/policy-rc.d
        apt-get -qy -o Dpkg::Use-Pty=0 --no-install-recommends install "$@"
    else
        "$(command -v dnf || echo yum)" -qy --setopt=install_weak_deps=False install "$@"
    fi
}

# provide COMMAND DEB [RPM]
provide() {
    if has "$1"; then return; fi
    if has apt-get; then install_packages "$2"; else install_packages "${3:-$2}"; fi
}

missing_libraries_of() { ldd "$@" 2>&1 | awk '/=> not found/ { print $1 }' | sort -u; }

# Installs the libraries that these programs or plugins lack, as far as the base has them.
install_libraries_of() {
    local library stem number package
    for library in $(missing_libraries_of "$@"); do
        if has apt-get; then
            # Debian names a library's package after its soname.
            stem=${library%%.so*} number=${library##*.so.}
            stem=${stem/libcrypto/libssl}
            for package in "$stem$number"{t64,} "$stem-$number"{t64,} "${stem}${number}g"; do
                if offered "${package,,}"; then
                    install_packages "${package,,}"
                    break
                fi
            done
        else
            install_packages "$library()(64bit)" || true
        fi
    done
}

# Removes the package lists, and the host's way to its mirror, which may hold a password.
forget_the_host() {
    rm -rf /var/lib/apt/lists/* /var/cache/apt/archives/*.deb /var/cache/apt/*.bin /var/cache/dnf
    rm -f /etc/apt/apt.conf.d/99batchlab-host /etc/batchlab/host* /etc/batchlab/refreshed
}

# The folder above the daemons' sbin.
release_root() { dirname "$(dirname "$(readlink -f "$(command -v "${REQUIRED[0]}")")")"; }

# preload NAME...: compiles each NAME.c, and has every process load it. The compiler is removed again.
preload() {
    local name stamp stale=() borrowed=()
    local options=(-shared -fPIC -O2 -w -DDAEMONS="\"${DAEMONS[*]}\"" -DTOOLS="\"$TOOLS\"" "${PRELOAD_OPTIONS[@]}")
    stamp=$({ echo "${options[*]}" && cat /etc/batchlab/*.[ch]; } | cksum)
    for name; do
        [ "$(cat "/usr/local/lib/batchlab_$name.stamp" 2>/dev/null)" = "$stamp" ] || stale+=("$name")
    done
    if [ ${#stale[@]} = 0 ]; then return; fi
    if has apt-get; then
        has gcc || borrowed+=(gcc)
        [ -e /usr/include/stdio.h ] || borrowed+=(libc6-dev)
        install_packages binutils "${borrowed[@]}"
    else
        install_packages binutils gcc
    fi
    for name in "${stale[@]}"; do
        gcc "${options[@]}" -o /tmp/preload.so "/etc/batchlab/$name.c" -ldl
        mv /tmp/preload.so "/usr/local/lib/batchlab_$name.so"
        echo "$stamp" > "/usr/local/lib/batchlab_$name.stamp"
        grep -qs "batchlab_$name.so" /etc/ld.so.preload || echo "/usr/local/lib/batchlab_$name.so" >> /etc/ld.so.preload
    done
    if [ ${#borrowed[@]} -gt 0 ]; then apt-get -qy --autoremove purge "${borrowed[@]}"; fi
}

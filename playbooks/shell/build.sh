# Shell functions for the tasks that build an image, or that upgrade a node.
set -e
export DEBIAN_FRONTEND=noninteractive LC_ALL=C
export PATH=/opt/release/sbin:/opt/release/bin:$PATH:/usr/local/sbin:/usr/sbin:/sbin
# facts.sh has the scheduler's main DAEMON, its OWN_PACKAGES and its CONFIG_FOLDER; host.env the host's proxy and mirrors.
# A release that came from a repository has origin.env, with its main PACKAGE, the version WANTED, and that REPOSITORY.
for file in /etc/batchlab/{facts.sh,host.env,origin.env}; do [ ! -e $file ] || . $file; done
. /etc/os-release

# The fault is the release's, not the lab's. This is for what shows only deep in a package manager's work.
refuse() {
    echo "unusable release: $*"
    exit 1
}

has() { command -v "$1" >/dev/null; }

# absent COMMAND...: prints those that are not installed.
absent() { for name; do has "$name" || echo "$name"; done; }

if has apt-get; then . /etc/batchlab/apt.sh; else . /etc/batchlab/dnf.sh; fi

# A vendor's repository is a folder here, with its key and a repository.env: see lab/release/sources/repository.py.
REPOSITORIES=/etc/batchlab/repositories

# take_repository FOLDER: moves the repository that was delivered there into place, and prints where that is.
take_repository() {
    local folder
    [ -e "$1/repository.env" ] || return 0
    folder=$REPOSITORIES/$(cksum < "$1/repository.env" | cut -d' ' -f1)
    mkdir -p "$folder"
    mv "$1"/repository.env "$1"/key.* "$folder"
    chmod -R a+rX $REPOSITORIES
    rm -f /etc/batchlab/host-way # the lists must be fetched anew
    echo "$folder"
}

# each_repository COMMAND: runs it with the folder and the variables of each repository that may be contacted.
each_repository() {
    local folder APT SUITE COMPONENT DNF DEPENDENCIES DEPENDENCIES_KEY
    for folder in $REPOSITORIES/*; do
        [ -e "$folder" ] || continue
        DEPENDENCIES=
        . "$folder/repository.env"
        [ -z "$APT$DNF" ] || "$1" "$folder"
    done
}

# wanted_version PACKAGE: the newest on offer that is, or begins with, the version that the user asked for.
wanted_version() {
    local versions
    versions=$(versions_of "$1") || exit
    awk -v wanted="$WANTED" '{ plain = $0 "-"; sub(/^[0-9]+:/, "", plain) }
        NF && (wanted == "" || index(plain, wanted) == 1 && substr(plain, length(wanted) + 1) ~ /^[-.+~]/) { print; exit }
    ' <<< "$versions"
}

# install_or_refuse COMMAND...: runs an installation of the release, and names the dependencies that nothing has.
install_or_refuse() {
    local said unmet
    said=$("$@" 2>&1) && return
    echo "$said"
    unmet=$(grep -E 'Depends:|nothing provides|compatible architecture' <<< "$said" | head -n 3 | tr -s ' \n' ' ')
    [ -z "$unmet" ] || refuse "its packages need what $PRETTY_NAME lacks; add that to them, or try another --base:$unmet"
    exit 1
}

# install_of_this_release PACKAGE...: installs those that the release's repository has, in the release's own version.
install_of_this_release() {
    local version versions package wanted=()
    [ -n "$PACKAGE" ] || return 0
    refresh_packages
    version=$(installed_version "$PACKAGE")
    for package; do
        versions=$(versions_of "$package")
        [ -n "$versions" ] || continue
        if ! grep -qxF "$version" <<< "$versions"; then
            echo "The repository has moved on from $version. \`batchlab clean --images\` has the release built anew."
            exit 1
        fi
        wanted+=("$package")
    done
    [ ${#wanted[@]} = 0 ] || without_new_config install_version "$version" "${wanted[@]}"
}

# without_new_config COMMAND...: runs an installation, and removes the config files that it added. An image has none of
# a package's own, but rpm writes each missing one again, and a later release or a further package may bring more.
without_new_config() {
    local before
    before=$(find "$CONFIG_FOLDER")
    "$@"
    find "$CONFIG_FOLDER" | { grep -vxF "$before" || true; } | xargs -r -d '\n' rm -rf
}

# provide COMMAND DEB [RPM]
provide() {
    if has "$1"; then return; fi
    if has apt-get; then install_packages "$2"; else install_packages "${3:-$2}"; fi
}

missing_libraries_of() { ldd "$@" 2>&1 | awk '/=> not found/ { print $1 }' | sort -u; }

missing_versions_of() { ldd "$@" 2>&1 | sed -n "s/.*version .\([A-Z][A-Za-z_0-9.]*\). not found.*/\1/p" | sort -Vu; }

# Installs the libraries that these programs or plugins lack, as far as the base has them.
install_libraries_of() {
    local library
    for library in $(missing_libraries_of "$@"); do install_library "$library"; done
}

# Removes the package lists, and the host's way to its mirror, which may hold a password.
forget_the_host() {
    rm -rf /var/lib/apt/lists/* /var/cache/apt/archives/*.deb /var/cache/apt/*.bin /var/cache/dnf /var/log/dnf*.log
    rm -rf /etc/apt/apt.conf.d/99batchlab-host* /etc/batchlab/host*
}

# The folder above the daemons' sbin.
release_root() { dirname "$(dirname "$(readlink -f "$(command -v "$DAEMON")")")"; }

# release_file NAME [OPTION...]: finds a file among the release's libraries and helpers.
release_file() { find -L "$(release_root)"/{libexec,lib,lib64}/ "${@:2}" -name "$1" 2>/dev/null || true; }

# Prints the folder in which python3 looks for a site's own modules, after making it.
python_folder() { python3 -c 'import os, site; name = site.getsitepackages()[0]; os.makedirs(name, exist_ok=True); print(name)'; }

# preload OPTION...: compiles the lab's libraries, and has every process load them. The compiler is removed again.
# The clock is only compiled. A pool that needs it adds it to /etc/ld.so.preload.
preload() {
    local name stamp stale=() borrowed=() options=(-shared -fPIC -O2 -w "$@")
    stamp=$({ echo "${options[*]}" && cat /etc/batchlab/*.[ch]; } | cksum)
    for name in ledger crash_handler clock; do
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
        [ "$name" != clock ] || continue
        grep -qs "batchlab_$name.so" /etc/ld.so.preload || echo "/usr/local/lib/batchlab_$name.so" >> /etc/ld.so.preload
    done
    if [ ${#borrowed[@]} -gt 0 ]; then apt-get -qy --autoremove purge "${borrowed[@]}"; fi
}

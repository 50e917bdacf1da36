# Packages on Enterprise Linux. apt.sh has the same functions, and says what they do.
# dnf reads copies of the base's repositories, which last for one build, since a mirror's address may hold a password.
SOURCES=/etc/batchlab/host-sources

# use_mirror ADDRESS PATTERN FILE...: replaces what the pattern matches in each baseurl, and turns mirror lists off.
use_mirror() {
    local file
    [ -n "$1" ] || return 0
    for file in "${@:3}"; do
        [ -e "$file" ] || continue
        mirror=$1 pattern=$2 awk '
            /^(mirrorlist|metalink) *=/ { next }
            /^#? *baseurl *=/ && match($0, ENVIRON["pattern"]) {
                $0 = "baseurl=" ENVIRON["mirror"] "/" substr($0, RSTART + RLENGTH)
            }
            { print }' "$file" > "$file.new"
        mv "$file.new" "$file"
    done
}

write_sources() {
    rm -rf $SOURCES && mkdir $SOURCES
    cp /etc/yum.repos.d/*.repo $SOURCES 2>/dev/null || true
    use_mirror "$ALMALINUX_MIRROR" '/almalinux/' $SOURCES/almalinux*
    use_mirror "$ROCKYLINUX_MIRROR" '/[$]contentdir/' $SOURCES/[Rr]ocky*
    use_mirror "$EPEL_MIRROR" '/epel/' $SOURCES/epel*
    use_mirror "$OPENHPC_MIRROR" '/OpenHPC/' $SOURCES/OpenHPC*
    [ -z "$EPEL_MIRROR" ] || rm -f $SOURCES/epel-cisco*  # it is no part of a mirror
    each_repository add_repository
}

add_repository() {
    [ -n "$DNF" ] || refuse "that repository is for apt, and $PRETTY_NAME uses dnf; choose another base with --base"
    printf '%s\n' "[batchlab-${1##*/}]" name=batchlab "baseurl=$DNF" gpgcheck=1 "gpgkey=file://$1/key.asc" priority=1 \
        skip_if_unavailable=0 module_hotfixes=1 > "$SOURCES/batchlab-${1##*/}.repo"
    # The first pre-release of a series may come before the repository that has its dependencies.
    [ -z "$DEPENDENCIES" ] || printf '%s\n' "[dependencies-${1##*/}]" name=dependencies "baseurl=$DEPENDENCIES" gpgcheck=1 \
        "gpgkey=$DEPENDENCIES_KEY" priority=1 skip_if_unavailable=1 module_hotfixes=1 >> "$SOURCES/batchlab-${1##*/}.repo"
}

refresh_packages() {
    if ! has dnf && has microdnf; then microdnf -y install dnf; fi
    has dnf || refuse "its base, $PRETTY_NAME, has neither apt nor dnf, with which the lab installs what it needs"
    write_sources
}

run_dnf() {
    local options=(--setopt=reposdir=$SOURCES --setopt=install_weak_deps=False)
    [ ! -e /etc/batchlab/host-ca.pem ] || options+=(--setopt=sslcacert=/etc/batchlab/host-ca.pem)
    dnf -qy "${options[@]}" "$@"
}

offered() {
    local found
    refresh_packages
    found=$(run_dnf repoquery --whatprovides "$1") || exit
    [ -n "$found" ]
}

versions_of() {
    local found only=()
    [ -z "$REPOSITORY" ] || only=("--repo=batchlab-${REPOSITORY##*/}")
    found=$(run_dnf "${only[@]}" repoquery --arch="$(uname -m),x86_64_v2" --queryformat '%{evr}\n' "$1") || exit
    grep . <<< "$found" | sort -Vru
}

installed_version() { rpm --query --queryformat '%{EVR}' "$1"; }

release_packages() { rpm --query --all | grep -E "$OWN_PACKAGES" | grep -v -- -release- || true; }

hold_release() { :; } # dnf upgrades a package only for one that needs it, and the lab names the version of those

install_packages() {
    local said
    refresh_packages
    said=$(run_dnf install "$@" 2>&1) && return
    echo "$said"
    if grep -qE 'GPG check FAILED|is not signed|keys? .*not correct for this package' <<< "$said"; then
        refuse "a package is not signed with its repository's key"
    fi
    return 1
}

install_version() { install_packages $(printf "%s-$1\n" "${@:2}"); }

download_packages() { install_packages --downloadonly --destdir "$PWD" "$@"; }

install_library() { install_packages "$1()(64bit)" || true; }

install_symbols() {
    if refresh_packages && run_dnf debuginfo-install "$(rpm -qf "$(command -v "$DAEMON")")"; then SYMBOLS=(debuginfo); fi
}

# Both schedulers' packages need EPEL, and that needs the repository that is called CRB, or PowerTools in EL8.
enable_extras() {
    if ! rpm --query --quiet --whatprovides epel-release && offered epel-release; then install_packages epel-release; fi
    sed -Ei '/^\[(crb|powertools|ol[0-9]+_codeready_builder)\]/I,/^enabled/ s/^enabled *=.*/enabled=1/' /etc/yum.repos.d/*.repo
    refresh_packages
}

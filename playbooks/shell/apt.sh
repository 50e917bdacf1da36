# Packages on Debian and Ubuntu. dnf.sh has the same functions for Enterprise Linux.
# apt reads copies of the base's sources, which last for one build, since a mirror's address may hold a password.
SOURCES=/etc/batchlab/host-sources
WAY=/etc/batchlab/host-way

# write_sources WAY: points the distribution's sources at the host's mirror (host), leaves them (own), points them at
# the snapshot that the official image names in a comment (snapshot), or keeps only the main archive (main).
write_sources() {
    local file mirror=${ID^^}_MIRROR security=${ID^^}_SECURITY_MIRROR
    rm -rf $SOURCES && mkdir $SOURCES
    cp /etc/apt/sources.list.d/* $SOURCES 2>/dev/null || true
    rm -f "$SOURCES/$ID.sources"
    for file in /etc/apt/sources.list "/etc/apt/sources.list.d/$ID.sources"; do
        [ -e "$file" ] || continue
        # Of two packages with one version apt takes the first, so these come after a vendor's repository.
        way=$1 mirror=${!mirror} security=${!security} awk '
            /^#/ { for (i = 1; i <= NF; i++) if ($i ~ /:\/\/.*\/[0-9]+T[0-9]+Z\/?$/) snapshot = $i; next }
            {
                for (i = 1; i <= NF; i++) {
                    if ($i !~ /:\/\/.*\/(debian|ubuntu)(-security|-ports)?\/?$/) continue
                    mirror = ENVIRON[$i ~ /-security\/?$/ ? "security" : "mirror"]
                    if (ENVIRON["way"] == "snapshot" && snapshot) $i = snapshot
                    if (ENVIRON["way"] ~ /host|main/ && mirror) $i = mirror
                }
                if (ENVIRON["way"] != "main" || $0 !~ /^(deb .*|Suites: +[a-z]+)-security/) print
                else if (/^Suites/) print $0 "\nEnabled: no"
            }' "$file" > "$SOURCES/zz.${file##*.}"
    done
    {
        echo "Dir::Etc::SourceList \"/dev/null\"; Dir::Etc::SourceParts \"$SOURCES\";"
        # A snapshot's signatures are checked as any others. Only their date has passed.
        [ "$1" != snapshot ] || echo 'Acquire::Check-Valid-Until "false";'
    } > /etc/apt/apt.conf.d/99batchlab-host-sources
}

# update_lists [OPTION...]: prints only what went wrong. An old apt ends with status 0 whatever that was.
update_lists() {
    local said status=0
    said=$(apt-get -q -o APT::Update::Error-Mode=any "$@" update 2>&1) || status=$?
    if [ $status = 0 ] && ! grep -q '^W: Failed to fetch' <<< "$said"; then return 0; fi
    grep -E '^[EW]: ' <<< "$said" | head -n 2
    return 1
}

# Goes on to the next sources that answer. A suite past its end of life has lost its own.
next_sources() {
    local way state
    for way in host own snapshot main; do
        write_sources $way
        state=$(cat $SOURCES/* | tr -s ' \t' ' ' | cksum)
        ! grep -qsx "$state" $WAY || continue
        echo "$state" >> $WAY
        update_lists || continue
        each_repository add_repository
        return 0
    done
    echo "No mirror of $PRETTY_NAME has what is needed. BATCHLAB_${ID^^}_MIRROR can name one."
    exit 1
}

refresh_packages() { [ -e $WAY ] || next_sources; }

# add_repository FOLDER, with the variables of its repository.env.
add_repository() {
    local said list=$SOURCES/00-${1##*/}.list suite=${SUITE:-$VERSION_CODENAME}
    [ -n "$APT" ] || refuse "that repository is for dnf, and $PRETTY_NAME uses apt; choose another base with --base"
    [[ $APT != https:* || -e /etc/batchlab/host-ca.pem ]] || apt_install ca-certificates
    [[ $suite == */ ]] || suite+=" ${COMPONENT:-main}"
    echo "deb [signed-by=$1/key.gpg] $APT $suite" > "$list"
    said=$(update_lists -o Dir::Etc::SourceList="$list" -o Dir::Etc::SourceParts=- -o APT::Get::List-Cleanup=0) && return
    echo "$said"
    case $said in
    *GPG* | *OpenPGP* | *signature* | *"not signed"*) refuse "the repository is not signed with that key" ;;
    *"not have a Release file"*) refuse "that address has no suite ${suite%% *}; check it, and suite= or --base" ;;
    esac
    exit 1
}

offered() {
    refresh_packages
    [ "$(apt-cache policy "$1" | head -n 1)" = "$1:" ] && apt-cache policy "$1" | grep -q 'Candidate: [0-9]'
}

# versions_of PACKAGE: those on offer, newest first. If the release has a repository, only that counts.
versions_of() {
    local only=()
    [ -z "$REPOSITORY" ] || only=(-o Dir::Etc::SourceList="$SOURCES/00-${REPOSITORY##*/}.list" -o Dir::Etc::SourceParts=-)
    apt-cache "${only[@]}" -o Dir::Cache::pkgcache= -o Dir::Cache::srcpkgcache= madison "$1" |
        awk -v name="$1" '$1 == name && $NF == "Packages" { print $3 }'
}

installed_version() { dpkg-query -W -f '${Version}' "$1"; }

# The scheduler's installed packages, each as its package manager is asked for that version.
release_packages() {
    dpkg-query -W -f '${db:Status-Status} ${Package}=${Version}\n' | sed -n 's/^installed //p' |
        grep -E "^[^=]*($OWN_PACKAGES)" || true
}

hold_release() { release_packages | cut -d= -f1 | xargs -r apt-mark hold; }

apt_install() {
    # Installing a package must not start its daemons.
    printf '#!/bin/sh\nexit 101\n' > /usr/sbin/policy-rc.d
    chmod +x /usr/sbin/policy-rc.d
    apt-get -qy -o Dpkg::Use-Pty=0 --no-install-recommends install "$@" 2>&1
}

install_packages() {
    local said
    refresh_packages
    until said=$(apt_install "$@"); do
        echo "$said"
        # A mirror can go on listing packages that it has deleted.
        grep -q '^E: Failed to fetch' <<< "$said" || return 1
        next_sources
    done
}

# install_version VERSION PACKAGE...: also the scheduler's other packages that they need get that version.
install_version() {
    local status=0 pin=/etc/apt/preferences.d/batchlab
    printf 'Package: /%s/\nPin: version %s\nPin-Priority: 1001\n' "$OWN_PACKAGES" "$1" > $pin
    install_packages $(printf "%s=$1\n" "${@:2}") || status=$?
    rm $pin
    return $status
}

# download_packages PACKAGE...: puts them into the current folder, with what they need.
download_packages() {
    install_packages --download-only --reinstall --allow-downgrades --allow-change-held-packages "$@"
    find /var/cache/apt/archives -name '*.deb' -exec mv -t . {} +
}

# install_library SONAME: as far as the base has it. Debian names a library's package after its soname.
install_library() {
    local package stem=${1%%.so*} number=${1##*.so.}
    stem=${stem//_/-}
    stem=${stem/libcrypto/libssl}
    stem=${stem/libboost-python*/libboost-python}
    [[ $stem != libpython* ]] || number=
    [ "$stem" != libcurl-gnutls ] || stem=libcurl3 number=
    for package in "$stem$number"{t64,} "$stem-$number"{t64,} "${stem}${number}g" "$stem"{t64,}-gnutls; do
        if offered "${package,,}"; then
            install_packages "${package,,}"
            return
        fi
    done
}

# Installs the debug symbols that can be had, and lists them in SYMBOLS.
install_symbols() {
    local package symbols
    refresh_packages
    # Debian keeps them in an archive beside the main one, which not every mirror carries.
    apt-get indextargets --format '$(REPO_URI) $(RELEASE)' 'Label: Debian' | awk '$2 !~ /-/' | head -n 1 |
        sed -E 's|^(.*)/ (.*)|deb \1-debug \2-debug main|' > $SOURCES/debug.list
    apt-get -q update || true
    for package in $(release_packages | cut -d= -f1) libc6; do
        for symbols in "$package-dbgsym" "$package-dbg"; do
            if offered "$symbols" && apt_install "$symbols=$(installed_version "$package")"; then
                SYMBOLS+=("$symbols")
                break
            fi
        done
    done
    rm $SOURCES/debug.list
}

enable_extras() { :; }

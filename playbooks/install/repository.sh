#!/bin/bash
# repository.sh [VERSION]: the packages of a vendor's repository if one was delivered, or else the distribution's own.
. /etc/batchlab/build.sh

WANTED=$1
enable_extras
# Such a package holds the key and the addresses of its repositories.
for file in /opt/delivery/*.rpm; do
    [ -e "$file" ] || continue
    ! has apt-get || refuse "that repository is for dnf, and $PRETTY_NAME uses apt; choose another base with --base"
    install_packages "$file"
    mapfile -t PACKAGE_SETS < <(printf '%s\n' "${PACKAGE_SETS[@]}" | grep -- -ohpc)
done
REPOSITORY=$(take_repository /opt/delivery)
rm -rf /opt/delivery
refresh_packages

others=
for names in "${PACKAGE_SETS[@]}"; do
    PACKAGE=${names%% *}
    version=$(wanted_version "$PACKAGE")
    if [ -n "$version" ]; then
        declare -p PACKAGE WANTED REPOSITORY | sed 's/^declare -- //' > /etc/batchlab/origin.env
        install_or_refuse install_version "$version" $names
        exit
    fi
    others+=" $(versions_of "$PACKAGE" | head -n 20)"
done
where=${REPOSITORY:+the repository for }$PRETTY_NAME
[ -z "$(echo $others)" ] || refuse "$where has no version $WANTED, only" $others
refuse "$where has no package of this scheduler"

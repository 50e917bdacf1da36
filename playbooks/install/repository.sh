#!/bin/bash
# repository.sh VERSION EL: the packages of a vendor's repository if one was delivered, or else the distribution's own.
# EL is the version of Enterprise Linux that they are for. Either argument may be empty.
. /etc/batchlab/build.sh

WANTED=$1
if [ -n "$2" ] && { has apt-get || [ "${VERSION_ID%%.*}" != "$2" ]; }; then
    refuse "it is for Enterprise Linux $2, and the base is $PRETTY_NAME; choose another with --base"
fi
! has "${REQUIRED[0]}" || refuse_the_bases_own
enable_extras
# Such a package holds the key and the addresses of its repositories.
for file in /opt/delivery/*.rpm; do
    [ -e "$file" ] || continue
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

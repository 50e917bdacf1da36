#!/bin/bash
# A folder of .deb or .rpm files. What they depend on comes from the base's repositories, or from the vendor's.
. /etc/batchlab/build.sh

# apt replaces a package even with one of the same version. dnf does not, and neither replaces a build in /usr/local.
case $(command -v "${REQUIRED[0]}") in
'') ;;
/usr/sbin/* | /usr/bin/*) has apt-get || refuse_the_bases_own ;;
*) refuse_the_bases_own ;;
esac
take_repository /opt/delivery
files=(/opt/delivery/*)
if [[ ${files[0]} == *.deb ]]; then
    has apt-get || refuse "these are .deb files, and the base is not Debian or Ubuntu; choose one with --base"
    for file in "${files[@]}"; do
        dpkg-deb --contents "$file" >/dev/null || refuse "${file##*/} is damaged or cut off"
        built=$(dpkg-deb --field "$file" Architecture)
        [[ $built == all || $built == "$(dpkg --print-architecture)" ]] ||
            refuse "${file##*/} is built for another CPU ($built) than the engine's ($(uname -m))"
    done
else
    has rpm || refuse "these are .rpm files, and the base has no rpm; choose one with --base"
    enable_extras
fi
refresh_packages
install_or_refuse install_packages "${files[@]}"
rm -r /opt/delivery

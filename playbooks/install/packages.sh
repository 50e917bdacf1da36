#!/bin/bash
# A folder of .deb or .rpm files. What they depend on comes from the base's own repositories.
. /etc/batchlab/build.sh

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
    install_packages epel-release || true
fi
refresh_packages
if ! said=$(install_packages "${files[@]}" 2>&1); then
    echo "$said"
    unmet=$(grep -E 'Depends:|nothing provides|compatible architecture' <<< "$said" | head -n 3 | tr -s ' \n' ' ')
    [ -z "$unmet" ] || refuse "the base lacks what the packages need, so try another with --base:$unmet"
    exit 1
fi
rm -r /opt/delivery

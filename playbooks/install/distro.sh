#!/bin/bash
# The distribution's own packages.
. /etc/batchlab/build.sh

for name in "${PACKAGE_NAMES[@]}"; do
    if offered "$name"; then
        install_packages "$name" "${MORE_PACKAGES[@]}" python3 procps
        exit
    fi
done
refuse "that distribution has no ${PACKAGE_NAMES[0]} package"

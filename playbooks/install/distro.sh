#!/bin/bash
# The distribution's own packages.
. /etc/batchlab/build.sh

offered "${PACKAGES[0]}" || refuse "that distribution has no ${PACKAGES[0]} package"
install_packages "${PACKAGES[@]}" python3 procps

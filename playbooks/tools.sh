#!/bin/bash
# What the lab's scripts take for granted. Rocky Linux 8's image has no find, and the minimal images lack more.
. /etc/batchlab/build.sh

has apt-get || has rpm || exit 0
provide find findutils
provide tar tar
provide gzip gzip
provide runuser util-linux
provide useradd passwd shadow-utils

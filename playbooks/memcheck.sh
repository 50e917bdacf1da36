#!/bin/bash
# Adds valgrind to a release's image.
. /etc/batchlab/build.sh

provide valgrind valgrind
forget_the_host

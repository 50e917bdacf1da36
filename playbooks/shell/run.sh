#!/bin/bash
# The shell of every task, which Ansible calls with -c SCRIPT. Only `fact` writes to standard output.
. /etc/batchlab/build.sh
exec 3>&1 1>&2

# fact NAME VALUE: tells the playbook something, as YAML.
fact() { printf '%s: |-\n  %s\n' "$1" "$(tr '\n' ' ' <<< "$2" | sed 's/^ *//; s/ *$//')" >&3; }

eval "$2"

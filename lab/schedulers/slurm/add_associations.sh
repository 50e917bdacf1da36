#!/bin/bash
# Gives the cluster the account `lab`, and each user that is named an association with it, unless they have that already.
set -e
cluster=$(sed -En 's/^[^#]*\bClusterName *= *"?([^" #]+).*/\L\1/Ip' "$SLURM_CONF" | tail -n 1)
known=$(sacctmgr --noheader --parsable2 show associations cluster="$cluster" format=Account,User)

add() { sacctmgr --immediate --quiet add "$@"; }

[ -n "$known" ] || add cluster "$cluster"
grep -qx 'lab|' <<< "$known" || add account lab cluster="$cluster"
missing=$(for user; do grep -qxF "lab|$user" <<< "$known" || echo "$user"; done | paste -sd ,)
[ -z "$missing" ] || add user name="$missing" account=lab cluster="$cluster"

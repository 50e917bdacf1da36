#!/bin/bash
# Gives the cluster the account `lab`, and each user that is named an association with it, unless they have that already.
# The options of an upgrade's jobs may name more accounts, QOSs and wckeys.
set -e
cluster=$(sed -En 's/^[^#]*\bClusterName *= *"?([^" #]+).*/\L\1/Ip' "$SLURM_CONF" | tail -n 1)
known=$(sacctmgr --noheader --parsable2 show associations cluster="$cluster" format=Account,User)

add() { sacctmgr --immediate --quiet add "$@"; }
wanted() { grep -ohsP "^($1)\K\w[\w.-]*" /etc/batchlab/*job-options | tr A-Z a-z | sort -u; }

[ -n "$known" ] || add cluster "$cluster"
for account in lab $(wanted '--account[= ]|-A ?'); do
    grep -qxF "$account|" <<< "$known" || add account "$account" cluster="$cluster"
    missing=$(for user; do grep -qxF "$account|$user" <<< "$known" || echo "$user"; done | paste -sd ,)
    [ -z "$missing" ] || add user name="$missing" account="$account" cluster="$cluster"
done
for qos in $(wanted '--qos[= ]|-q ?'); do
    [ -n "$(sacctmgr --noheader show qos "$qos")" ] || add qos "$qos"
    sacctmgr --immediate --quiet modify user name="$(IFS=, && echo "$*")" set qos+="$qos" || true # it fails if nothing changes
done
for wckey in $(wanted '--wckey[= ]'); do add user name="$(IFS=, && echo "$*")" wckey="$wckey" cluster="$cluster" || true; done

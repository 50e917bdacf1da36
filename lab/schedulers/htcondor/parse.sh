#!/bin/bash
# Gives a site's files to HTCondor's own parser. It prints why they are refused, and then fails.

# config FILE...: they are read in this order, and lead to no others but those that they include.
config() {
    export CONDOR_CONFIG=$(mktemp)
    {
        printf 'include : %s\n' /etc/batchlab/paths.conf "$@"
        printf '%s\n' 'LOCAL_CONFIG_FILE =' 'LOCAL_CONFIG_DIR ='
    } > "$CONDOR_CONFIG"
    condor_config_val -dump 2>&1 > /dev/null | grep -v "$CONDOR_CONFIG\|^$"
    return "${PIPESTATUS[0]}"
}

"$@"

#!/bin/bash
# Gives a site's files to HTCondor's own parser. It prints why they are refused, and then fails.

# trace: reads the config as a daemon would. Without the site's own condor_config, it looks where the packages' does.
trace() {
    {
        echo 'include : /etc/batchlab/paths.conf'
        if [ -e /etc/condor/condor_config ]; then echo 'include : /etc/condor/condor_config'; else
            printf '%s\n' 'LOCAL_CONFIG_DIR = /etc/condor/config.d' 'LOCAL_CONFIG_FILE = /etc/condor/condor_config.local' \
                'REQUIRE_LOCAL_CONFIG_FILE = false' 'warning : batchlab folders $(LOCAL_CONFIG_DIR)'
        fi
    } > /etc/condor/.root
    CONDOR_CONFIG=/etc/condor/.root condor_config_val -config
}

# The files are read in this order, and lead to no others but those that they include.
read_only() {
    local program
    # A program that prints config may not be among the site's files.
    for program in $(sed -En 's/^ *@?include[^:]*command[^:]*: *(\/\S+).*/\1/Ip; s/^ *@?include *: *(\/[^ |]+).*\| *$/\1/Ip' "$@"); do
        [ -e "$program" ] || install -D /bin/true "$program"
    done
    export CONDOR_CONFIG=/etc/condor/.site
    {
        printf 'include : %s\n' /etc/batchlab/paths.conf "$@"
        printf '%s\n' 'LOCAL_CONFIG_FILE =' 'LOCAL_CONFIG_DIR ='
    } > "$CONDOR_CONFIG"
}

# config FILE...
config() {
    read_only "$@"
    condor_config_val -dump 2>&1 > /dev/null | grep -v "$CONDOR_CONFIG\|^$"
    return "${PIPESTATUS[0]}"
}

# values FILE...: a line NAME=VALUE for each setting that they make, with macros, conditions and templates worked out.
values() {
    read_only "$@"
    condor_config_val -dump -expand -verbose 2>/dev/null | awk '
        /^ # at: / { if (name && $3 ~ /^\// && $3 !~ /^\/etc\/(batchlab|condor\/\.site)/) print name "=" value; name = "" }
        /^ ?#/ || /^$/ { next }
        !name && /^[^ ]+ (=|@=)/ { name = $1; value = $2 == "=" ? substr($0, length($1) + 4) : "" ; next }
        name && !/^@end/ { value = value " " $0 }'
}

keys() { :; }

# programs: prints the folders and files of the release's daemons, tools and libraries.
programs() {
    local name
    for name in $(compgen -c condor_); do type -P "$name"; done
    CONDOR_CONFIG=/etc/batchlab/paths.conf condor_config_val LIBEXEC
    ldd "$(type -P condor_master)" | awk '/condor|classad/ { print $3 }'
}

"$@"

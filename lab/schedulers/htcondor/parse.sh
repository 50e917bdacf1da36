#!/bin/bash
# Gives a site's files to HTCondor's own parser. It prints why they are refused, and then fails.

# An included file is put where the macros in its path lead.
place_includes() {
    local file path place
    while IFS=$'\t' read -r file path; do
        {
            cut -f 1 /etc/batchlab/includes | xargs -d '\n' awk 1 /etc/batchlab/paths.conf "$@" | grep -Eiv '^\s*@?include\b'
            printf '%s\n' 'LOCAL_CONFIG_FILE =' 'LOCAL_CONFIG_DIR =' "BATCHLAB_PLACE = $path"
        } > /etc/condor/.flat
        place=$(CONDOR_CONFIG=/etc/condor/.flat condor_config_val BATCHLAB_PLACE 2>/dev/null) || continue
        [ -e "$place" ] || install -D "$file" "$place"
    done < /etc/batchlab/includes
}

# The files are read in this order, and lead to no others but those that they include.
read_only() {
    local program
    # A program that prints config may not be among the site's files.
    for program in $(sed -En 's/^ *@?include[^:]*command[^:]*: *(\/\S+).*/\1/Ip; s/^ *@?include *: *(\/[^ |]+).*\| *$/\1/Ip' "$@"); do
        [ -e "$program" ] || install -D /bin/true "$program"
    done
    place_includes "$@"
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

"$@"

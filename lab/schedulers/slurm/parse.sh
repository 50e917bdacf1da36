#!/bin/bash
# Gives a site's files to Slurm's own parsers. Each function prints why it is refused, and then fails.

said() { sed -En 's/^.*\b(error|fatal): (_\w+: )?//p'; }
plugin_folder() { dirname "$(find -L "$(dirname "$(dirname "$(readlink -f "$(type -P slurmd)")")")"/lib*/ -name auth_munge.so | head -n 1)"; }

# config FILE
config() {
    local name folder
    # The site's machines have its users and its folder of plugins.
    for name in $(sed -En 's/^[^#]*\bSlurmd?User *= *([A-Za-z][-_.A-Za-z0-9]*).*/\1/Ip' "$1"); do useradd "$name" 2>/dev/null; done
    for folder in $(sed -En 's/^[^#]*\bPluginDir *= *([^ #]+).*/\1/Ip' "$1" | tr : ' '); do
        [ -e "$folder" ] || { mkdir -p "${folder%/*}" && ln -s "$(plugin_folder)" "$folder"; }
    done
    SLURM_CONF=$1 scontrol show hostnames x 2>&1 | said
    return "${PIPESTATUS[0]}"
}

# side FILE: it is read beside a slurm.conf that asks for nothing else. A slurmd that finds no cgroups or GPUs here
# complains of that too, so only its parser's words count.
side() {
    local folder types
    folder=$(mktemp -d) && cp "$1" "$folder" && export SLURM_CONF=$folder/slurm.conf
    types=$(grep -oiP '^[^#]*?\bName=\K\w+' "$1" | sort -u | paste -sd ,)
    printf '%s\n' ClusterName=x "ControlMachine=$HOSTNAME" "NodeName=$HOSTNAME" ProctrackType=proctrack/linuxproc \
        "GresTypes=${types:-gpu}" > "$SLURM_CONF"
    if [ "${1##*/}" = plugstack.conf ]; then
        ! srun --help 2>&1 | said | sed "s|$folder/||" | grep -i 'spank\|plug'
    else
        pgrep -x munged > /dev/null || { head -c 64 /dev/urandom > "$folder/key" && munged --force --key-file="$folder/key"; } 2>/dev/null
        ! timeout -s KILL 10 slurmd -G 2>&1 | said | sed "s|$folder/||" | grep -E 'Pars(e|ing) error|open/read/parse|opening/reading' |
            head -n 3 | grep .
    fi
}

# plugin KIND/NAME. Since 25.11, job_container is another name for namespace.
plugin() {
    local file name=${1/\//_}
    file=$(ls "$(plugin_folder)"/{"$name","${name/job_container/namespace}"}.so 2>/dev/null | head -n 1)
    [ -n "$file" ] || { echo "this build has no plugin $1"; return 1; }
    ! ldd "$file" | awk -v name="$1" '/not found/ { print "the plugin " name " cannot load " $1 }' | grep .
}

"$@"

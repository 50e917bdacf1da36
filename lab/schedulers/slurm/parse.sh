#!/bin/bash
# Gives a site's files to Slurm's own parsers. Each function prints their complaints, and fails if they refuse.

PARSERS_WORDS='Pars(e|ing) error|open/read/parse|opening/reading|[Uu]nrecognized key'

said() { sed -En 's/^.*\b(error|fatal): (_?[a-z]+(_[a-z]+)+: )?//p'; }
plugin_folder() { dirname "$(find -L "$(dirname "$(dirname "$(readlink -f "$(type -P slurmd)")")")"/lib*/ -name auth_munge.so | head -n 1)"; }
value_of() { grep -ohiP "^[^#]*?\b($1) *= *\"?\K[^\" #]+" "${@:2}"; }

# The site's machines have its users, its folders for logs, and its folder of plugins.
prepare_for() {
    local name
    for name in $(value_of 'Slurmd?User' "$1"); do useradd -- "$name" 2>/dev/null; done
    for name in $(value_of '(Log|Pid)File' "$1" | grep '^/'); do mkdir -p "${name%/*}"; done
    for name in $(value_of PluginDir "$1" | tr : ' '); do
        [ -e "$name" ] || { mkdir -p "${name%/*}" && ln -s "$(plugin_folder)" "$name"; }
    done
    pgrep -x munged > /dev/null || { head -c 64 /dev/urandom > /run/key && munged --force --key-file=/run/key; } 2>/dev/null
}

# until_it_says WORDS COMMAND...: prints a daemon's output until it has got that far, and then ends it.
until_it_says() {
    local line
    exec 3< <(exec timeout -s KILL 20 "${@:2}" 2>&1)
    while read -r line <&3 && echo "$line" && ! [[ $line =~ $1 ]]; do :; done
    pkill -KILL -P $! || true
}

# programs: prints the folders and files of the release's daemons, tools and libraries.
programs() { type -P slurmctld slurmd slurmstepd srun sbatch salloc scontrol; plugin_folder; }

# trace FILE. The parser would wait a minute for a file that is missing.
trace() { SLURM_CONF=$1 until_it_says 'retrying in|fatal:' scontrol show hostnames x | head -n 20000; }

# config FILE. A part of a slurm.conf is taken too, so what every whole one has is added if it is missing.
config() {
    prepare_for "$1"
    if [ "${1##*/}" = slurmdbd.conf ]; then database_config "$1" && return || return; fi
    export SLURM_CONF=${1%/*}/.whole.conf
    {
        echo "Include $1"
        [ -n "$(value_of ClusterName "${1%/*}"/*.conf)" ] || echo ClusterName=x
        [ -n "$(value_of 'SlurmctldHost|ControlMachine' "$1")" ] || echo ControlMachine=localhost
    } > "$SLURM_CONF"
    scontrol show hostnames x 2>&1 | said | grep -v '\.whole\.conf'
    return "${PIPESTATUS[0]}"
}

# slurmdbd has taken its file once it complains of the host that it is on, or turns to its database.
database_config() {
    export SLURM_CONF=${1%/*}/slurm.conf
    chmod 600 "$1" && chown "$(value_of SlurmUser "$1" | tail -n 1 | grep . || echo root)" "$1"
    for key in $(grep -oP '^[^#]*jwt_key=\K/[^,\s]+' "$1"); do install -D -m 600 /run/key "$key"; done
    ! until_it_says 'Accounting storage|mysql|fatal:' slurmdbd -Dvvv | said |
        grep -E "$PARSERS_WORDS|slurmdbd\.conf|[Ii]nvalid|Bad value|has been removed" | grep -v 'lacks DbdHost'
}

# A slurm.conf that asks for nothing but these lines, in a folder of its own.
small_config() {
    folder=$(mktemp -d) && export SLURM_CONF=$folder/slurm.conf
    printf '%s\n' ClusterName=x "ControlMachine=$HOSTNAME" "NodeName=$HOSTNAME" ProctrackType=proctrack/linuxproc \
        "StateSaveLocation=$folder" "SlurmdSpoolDir=$folder" MailProg=/bin/true "$@" 'PartitionName=x Nodes=ALL' > "$SLURM_CONF"
    case $(slurmd -V) in
    *' 1'?.* | *' 20.'*) ;;
    *' 2'[1-3].*) echo CgroupPlugin=cgroup/v1 ;;
    *) echo CgroupPlugin=disabled ;;
    esac > "$folder/cgroup.conf"
    prepare_for "$SLURM_CONF"
}

# slurmd waits for each device as it reads its line.
make_devices() {
    local device
    for device in $(value_of '(Multiple)?Files?' "$1" | xargs -rn 1 scontrol show hostnames | grep '^/dev/'); do
        [ -e "$device" ] || { mkdir -p "${device%/*}" && ln -s /dev/null "$device"; }
    done
}

controller() { until_it_says 'Running as primary|fatal:' slurmctld -Di; }
worker() { until_it_says 'started on|fatal:' slurmd -D; }

# side FILE SLURM_CONF. It exits with 3 if a line that is surely wrong goes unnoticed too, so that the file was not read.
side() {
    parse_side "$1" "$2" || return 1
    { cat "$1" && printf '\nNoSuchKey=1\n'; } > "/tmp/${1##*/}"
    [ "${1##*/}" != plugstack.conf ] || echo 'required /no/such/plugin.so' > /tmp/plugstack.conf
    [ "${1##*/}" != mpi.conf ] || echo PMIxDebug=wrong > /tmp/mpi.conf # its parser passes over an unknown key
    if parse_side "/tmp/${1##*/}" "$2" > /dev/null; then return 3; fi
}

# A daemon that finds no cgroups or GPUs here complains of that too, so only its parser's words count.
parse_side() {
    local reader=(worker) words=$PARSERS_WORDS
    sites() { grep -ihE "^ *($1) *=" "$main"; }
    main=${2:-$1}
    case ${1##*/} in
    gres.conf) small_config "GresTypes=$(value_of Name "$1" | sort -u | paste -sd , | grep . || echo gpu)" && make_devices "$1" ;;
    plugstack.conf) small_config && reader=(srun --help) words='[Ss]pank|plug' ;;
    topology.conf) small_config "$(sites TopologyPlugin || echo TopologyPlugin=topology/tree)" && reader=(controller) ;;
    acct_gather.conf) small_config "$(sites 'AcctGather\w+Type')" && reader=(controller) ;;
    job_container.conf) small_config "$(sites 'JobContainerType|NamespaceType')" PrologFlags=Contain ;;
    cgroup.conf) small_config TaskPlugin=task/cgroup ;;
    oci.conf) small_config && reader=(scrun state x) ;;
    mpi.conf) small_config && reader=(controller) ;;
    topology.yaml) small_config "$(cat "${main%/*}"/*.conf | grep -ioP '^ *NodeName *= *(?!DEFAULT)\S+' | sort -u)" && reader=(controller) words='topology\.yaml' ;;
    *) small_config ;;
    esac
    # It may include any of the site's files but those that a daemon reads unasked.
    tar -C "${main%/*}" -cf - --anchored --exclude=./{slurm,cgroup,gres,plugstack,topology,acct_gather,job_container}.conf \
        --exclude=./{mpi,oci}.conf --exclude='./*.yaml' . | tar -C "$folder" -xf -
    cp "$1" "$folder"
    "${reader[@]}" 2>&1 | said | sed "s|$folder/||" | grep -E "$words|defunct|no longer" > "$folder/said"
    cat "$folder/said"
    ! grep -qE "$words" "$folder/said"
}

# plugin KIND/NAME. Since 25.11, job_container is another name for namespace.
plugin() {
    set -- "${1%\?}"
    local file name=${1/\//_}
    file=$(ls "$(plugin_folder)"/{"$name","${name/job_container/namespace}"}.so 2>/dev/null | head -n 1)
    [ -n "$file" ] || { echo "this build has no plugin $1"; return 1; }
    ! ldd "$file" | awk -v name="$1" '/not found/ { print "the plugin " name " cannot load " $1 }' | grep .
}

# keys SLURM_CONF: whether the controller starts without the JWT key, for a site that has shown none.
keys() {
    grep -qiE '^ *AuthAltTypes.*jwt' "$1" && ! grep -qE '^[^#]*(jwt_key|jwks)=' "$1" || return 0
    small_config AuthAltTypes=auth/jwt
    ! controller | grep 'fatal:.*key file' | said | sed "s|$folder/||" |
        sed 's/.*/with this AuthAltTypes slurmctld stops: &. If the site has that key, put an empty file of its name among the others/' | grep .
}

values() { :; } # the last line that sets a value decides, and Slurm has no macros

"$@"

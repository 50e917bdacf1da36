# What a replay asks of a Slurm pool. replay.py calls these functions.

# slurmdbd tells the controller of new associations in its own time.
wait_for_associations() {
    local try known
    known=$(sacctmgr --noheader --parsable2 show associations cluster="$1" | wc -l)
    for try in {1..200}; do
        [ "$(scontrol show assoc_mgr flags=assoc | grep -c ^ClusterName)" -lt "$known" ] || return 0
        sleep 0.3
    done
    echo 'slurmctld has not learnt of all the associations' && false
}

# allocate OPTION...: submits an interactive job, and prints its id without waiting for its nodes.
allocate() {
    local said
    said=$(mktemp) && cd /tmp
    salloc --no-shell "$@" &> "$said" &
    while kill -0 $! 2> /dev/null && ! grep -q 'job allocation [0-9]' "$said"; do sleep 0.05; done
    grep -m 1 -oP '(Pending|Granted) job allocation \K\d+' "$said" || { cat "$said" && false; }
}

# sbatch_once OPTION...: when the controller is full, sbatch would try again for two minutes.
sbatch_once() {
    local said
    said=$(mktemp)
    sbatch "$@" &> "$said" &
    while kill -0 $! 2> /dev/null && ! grep -q retrying "$said"; do sleep 0.02; done
    cat "$said"
    if grep -q retrying "$said"; then kill $! && echo '(slurmctld has as many jobs as MaxJobCount allows)' && return 1; fi
    wait $!
}

# limit_jobs [COUNT]: gives MaxJobCount this value or its default, and waits until the jobs that have ended are forgotten.
limit_jobs() {
    local try
    sed -Ei '/^MaxJobCount=/d; s/\bMinJobAge *= *\S+//I' "$SLURM_CONF"
    printf '%s\n' MinJobAge=2 ${1:+"MaxJobCount=$1"} >> "$SLURM_CONF"
    scontrol reconfigure
    for try in {1..240}; do
        sleep 0.5
        [ -n "$(squeue --all --noheader --states=all --format %F 2>&1)" ] || return 0
    done
    echo 'slurmctld keeps the jobs that have ended' && false
}

clear_queue() {
    local try jobs
    for try in {1..600}; do
        jobs=$(squeue --all --noheader --format %F | sort -u)
        [ -n "$jobs" ] || return 0
        scancel $jobs 2> /dev/null || true
        sleep 0.2
    done
    echo 'jobs stay in the queue' && false
}

# set_partitions STATE NAME...: one scontrol changes them all, so that the scheduler hardly runs in between.
set_partitions() { { printf "update PartitionName=%s State=$1\n" "${@:2}" && echo quit; } | scontrol > /dev/null; }

# With -b a slurmd says that its node has booted.
start_node() { ! mkdir "/var/spool/slurmd-$1" 2> /dev/null || slurmd -b -N "$1" || true; }

# Starts the first nodes of each shape in each partition, which the scheduler then prefers. The first job of a node that
# is started on demand waits for half a minute, and its first step may for a whole one.
start_first_nodes() {
    local node nodes try
    nodes=$(sinfo --all --noheader --Node --states=powered_down --format '%N %R %c %m %G %f' |
        awk '{ node = $1; $1 = "" } count[$0]++ < 10 && !seen[node]++ && total++ < 120 { print node }')
    for node in $nodes; do start_node "$node"; done
    for try in {1..100}; do
        [ -n "$nodes" ] && [ -n "$(sinfo --all --noheader --states=powered_down --nodes="${nodes//$'\n'/,}" --format %N)" ] || break
        sleep 0.3
    done
}

start_nodes_on_demand() {
    local node
    while sleep 0.5; do
        for node in $(squeue --all --noheader --states=CF --format %N | xargs -rn 1 scontrol show hostnames | sort -u); do
            start_node "$node"
        done
    done
}

# analysis NAME
analysis() {
    local job
    job=$(squeue --all --noheader --states=all --name="$1" --format %A | sed -n 1p)
    [ -z "$job" ] || scontrol show job "$job" | sed '/^$/,$d' |
        grep -E 'JobState=|Account=|ExitCode=|TimeLimit=|Partition=|^ *NodeList=[^(]|TRES=|Features=[^(]' | sed 's/^ *//'
}

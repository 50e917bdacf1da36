# What a replay asks of an HTCondor pool. replay.py and run_limits.py call these functions.

# wait_for_names NAME...
wait_for_names() {
    local try
    for try in {1..240}; do
        [ -n "$(comm -23 <(printf '%s\n' "$@" | sort -u) <(condor_status -af Machine | sort -u))" ] || return 0
        sleep 0.5
    done
    echo 'the machines have not taken their names' && false
}

# states FIRST: a line for each job since that cluster, in the queue or in the history.
states() {
    local columns=(-af:t ClusterId JobStatus ExitCode 'HoldReason ?: RemoveReason')
    condor_q -allusers "${columns[@]}" && condor_history -since "ClusterId < $1" "${columns[@]}"
}

# analyse OPTION JOB: the analysis against the site's machines alone.
analyse() {
    condor_status -long -constraint 'LabWholePool =!= true' > /tmp/slots
    condor_q "$1" "$2" -slotads /tmp/slots
}

# why_idle CLUSTER
why_idle() {
    condor_q "$1.0" -af LastRejMatchReason | sed '/^undefined$/d; s/^/the negotiator says: /'
    analyse -analyze "$1.0" | grep -E '^ *[1-9][0-9]* (slots )?(are rejected|reject|match|are able)' || true
}

clear_queue() {
    local try jobs
    condor_rm -all &> /dev/null || true
    for try in {1..600}; do
        jobs=$(condor_q -allusers -af 1)
        [ -n "$jobs" ] || return 0
        [ "$try" -lt 3 ] || condor_rm -all -forcex &> /dev/null || true
        sleep 0.2
    done
    echo 'jobs stay in the queue' && false
}

# The schedd holds removed jobs against their owner's limit until it has counted its queue again.
wait_for_recount() {
    local try since
    since=$(date +%s)
    for try in {1..100}; do
        sleep 0.3
        [ -z "$(condor_status -schedd -constraint "MyCurrentTime > $since && TotalJobAds == 0" -af Name)" ] || return 0
    done
    echo 'the schedd has not counted its queue again' && false
}

# An expression for the memory of the slot that a job gets: what a partitionable slot cuts off, or the largest static one.
memory_of_a_slot() {
    local slots
    slots=$(condor_status -constraint 'LabWholePool =!= true && DynamicSlot =!= true' -af PartitionableSlot Memory)
    if [ -z "$slots" ] || grep -q ^true <<< "$slots"; then
        condor_config_val -subsystem startd MODIFY_REQUEST_EXPR_REQUESTMEMORY 2> /dev/null || echo RequestMemory
    else
        cut -d ' ' -f 2 <<< "$slots" | sort -n | tail -n 1
    fi
}

# A line for each of the schedd's periodic policies that ends a job.
rules_of_the_schedd() {
    local action name value
    for action in SYSTEM_PERIODIC_{HOLD,REMOVE,VACATE}; do
        for name in '' $(condor_config_val -subsystem schedd ${action}_NAMES 2> /dev/null | tr , ' '); do
            name=$action${name:+_$name}
            ! value=$(condor_config_val -subsystem schedd "$name" 2> /dev/null) || echo "$name = ${value//$'\n'/ }"
        done
    done
}

# When the startd ends a job. One that it does not hold may still retire.
rule_of_the_startd() {
    value() { condor_config_val -subsystem startd "$1" 2> /dev/null | tr '\n' ' ' | grep '[^ ]' || echo "$2"; }
    echo "($(value PREEMPT false)) && (($(value WANT_HOLD false)) =?= true || TotalJobRunTime > ($(value MAXJOBRETIREMENTTIME 0)))"
}

# analysis NAME
analysis() {
    local job named=(-constraint "LabName =?= \"$1\"")
    condor_history -limit 1 "${named[@]}" -af:ln JobStatus ExitCode ExitSignal RemoveReason RequestCpus RequestMemory \
        AccountingGroup | sed '/undefined$/d; s/^ *//'
    job=$(condor_q -allusers "${named[@]}" -af:j 1 | sed -n '1s/ .*//p')
    [ -z "$job" ] || analyse -better-analyze "$job"
}

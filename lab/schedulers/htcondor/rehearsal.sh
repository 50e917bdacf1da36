# What an upgrade rehearsal asks of an HTCondor pool. lab/upgrade/workload.py calls these functions.

# submit KIND STATE NAME
submit() {
    mkdir -p "workload/$3" && cd "workload/$3"
    local hold=false open=true nodes=2
    case $2 in
    held) hold=true ;;
    idle) open=false nodes=4 ;; # a parallel job then waits for the slots of the running one
    esac
    printf '%s\n' "executable = /usr/local/bin/lab-job" "transfer_executable = false" "request_memory = 32MB" \
        "arguments = $3 $2" "should_transfer_files = yes" | cat - /etc/batchlab/job-options > job.sub
    case $1 in
    gpu) echo 'request_gpus = 1' >> job.sub ;;&
    token) echo 'use_oauth_services = scitokens' >> job.sub ;;&
    vanilla | gpu | token)
        condor_submit job.sub "hold=$hold" "MY.LabName=\"$3\"" "MY.LabOpen=$open" requirements=MY.LabOpen log=job.log -queue 1
        ;;
    parallel)
        condor_submit job.sub "hold=$hold" "MY.LabName=\"$3\"" universe=parallel "machine_count=$nodes" log=job.log -queue 1
        ;;
    dag)
        printf '%s\n' "MY.LabOpen = $open" "requirements = MY.LabOpen" queue >> job.sub
        printf '%s\n' "JOB first job.sub" "JOB second job.sub NOOP" "PARENT first CHILD second" > job.dag
        condor_submit_dag -insert_sub_file /etc/batchlab/job-options -append "hold = $hold" -append "MY.LabName = \"$3\"" job.dag
        # Its first node must be in the queue before `open_idle` comes.
        until $open || grep -qs 'Job submitted' job.dag.nodes.log; do sleep 0.2; done
        ;;
    esac
}

# submit_own FILE STATE NAME
submit_own() {
    local more=(-append "MY.LabName = \"$3\"")
    if [ "$2" = held ]; then more+=(-append "hold = true"); fi
    if [[ $1 == *.dag ]]; then condor_submit_dag "${more[@]}" "./$1"; else condor_submit "${more[@]}" "./$1"; fi
}

open_idle() { condor_qedit -constraint 'LabOpen =?= false' LabOpen true; }
release() { condor_release -constraint "regexp(\"$1\", LabName)"; }
cancel() { condor_rm -constraint "regexp(\"$1\", LabName)"; }

# A line for each job: its name, and held, queued, done or failed.
jobs() {
    local named=(-constraint 'LabName =!= undefined' -af LabName)
    condor_q -allusers "${named[@]}" 'JobStatus == 5 ? "held" : "queued"'
    condor_history "${named[@]}" 'JobStatus == 4 && ExitCode =?= 0 ? "done" : "failed"'
}

# If the schedd and the negotiator first call each other at the same moment, both wait for 20 s.
warm_up() { condor_reschedule && sleep 1; }

# A line for each node that is in the pool: its name, and the version that its daemons report.
versions() { condor_status -master -af Machine 'split(CondorVersion)[1]'; }

settings() { condor_config_val -dump | grep -vE '^(#|P?PID |BATCHLAB_)'; }

# Why the first job that waits does so, and which attributes the slots' policy looks for in a job.
why_idle() {
    local job
    job=$(condor_q -constraint 'JobStatus == 1 && regexp("^(running|trial)-", LabName)' -af ClusterId | sed -n 1p)
    [ -z "$job" ] || condor_q -analyze "$job" | grep -E '^ *[1-9][0-9]* (slots )?(are rejected|reject|match but)' || true
    condor_q -constraint 'JobStatus == 5 && regexp("^(running|trial)-", LabName)' -af HoldReason | sed -n '1s/^/it is held: /p'
    condor_status -af:r START | sort -u | sed '/^true$/Id; s/^/START is /'
}

# A line for each cron job, hook and wrapper that this node's daemons run for the site: its name, and its command.
hooks() {
    local daemon name program ad='ClusterId = 1\nProcId = 0\nOwner = "alice"\nCmd = "/bin/true"\nJobUniverse = 5\n'
    condor_config_val -dump -expand _HOOK_ | sed -En 's/^(\w+_HOOK_\w+) = (\/\S+)$/\1 \2/p' | while read -r name program; do
        echo "$name printf '$ad' | $program $([[ ${name^^} != *_EXIT ]] || echo exit)"
    done
    if pgrep -x condor_startd > /dev/null && program=$(condor_config_val USER_JOB_WRAPPER 2>/dev/null); then
        echo "USER_JOB_WRAPPER $program /bin/true"
    fi
    for daemon in STARTD SCHEDD; do
        pgrep -x "condor_${daemon,,}" > /dev/null || continue
        for name in $(condor_config_val ${daemon}_CRON_JOBLIST 2>/dev/null | tr , ' '); do
            name=${daemon}_CRON_$name
            program=$(condor_config_val "${name}_EXECUTABLE" 2>/dev/null) || continue
            echo "$name $program $(condor_config_val "${name}_ARGS" 2>/dev/null | sed 's/^"\(.*\)"$/\1/' || true)"
        done
    done
}

# probe NAME: submits a held job that says what it is given, and prints its ad as the site's transforms have left it.
probe() {
    printf '%s\n' "executable = /usr/local/bin/lab-rehearsal" "transfer_executable = false" "request_memory = 100MB" \
        "arguments = in_job $1" "should_transfer_files = yes" "hold = true" "MY.LabName = \"$1\"" | cat - /etc/batchlab/job-options > probe.sub
    id=$(condor_submit -terse probe.sub -queue 1 2>/dev/null | sed -n 's/^\([0-9]*\)\.0 .*/\1/p')
    echo "=== variables a waiting job's ad" && condor_q -long "$id"
}

in_job() {
    exec >> "/var/tmp/lab-probe.$1"
    echo "=== variables a job's environment" && env
    echo "=== values a job's slot" && grep -E '^(Cpus|Memory|GPUs|SlotType|SlotWeight) =' "$_CONDOR_MACHINE_AD"
}

# The output of the commands that sites' scripts most often read, while a probe is in the queue.
outputs() {
    local command
    for command in condor_q 'condor_q -nobatch' condor_status 'condor_status -compact' 'condor_status -schedd' \
        'condor_history -limit 1' 'condor_userprio -allusers' 'condor_status -json -avail' 'condor_status -schedd -json'; do
        printf '\n=== shape %s\n' "$command"
        $command 2>/dev/null || true
    done
    echo && echo "=== values how the daemons authenticate"
    condor_status -any -af MyType AuthenticationMethod | sed 's/^\(Slot\|StartD\) /Machine /; s/ /=/' |
        grep -E '^(Machine|Scheduler|DaemonMaster)=' | sort -u
}

# What upstream's own check has to say, if anything. Its exit status ignores its findings.
advice() {
    command -v condor_upgrade_check > /dev/null || return 0
    # A tarball keeps the bindings, which it imports, in a folder of its own.
    export PYTHONPATH=/opt/release/lib/python3:/opt/release/lib/python3/dist-packages
    said=$(condor_upgrade_check "$@" 2>&1 | sed '/To ask any questions/,$d; /^Checking HTCondor/d' || true)
    grep -qE 'No issues found|no known incompatibilities' <<< "$said" || echo "condor_upgrade_check: $said"
}

save_state() { :; }
restore_state() { :; }

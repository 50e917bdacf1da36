# What an upgrade rehearsal asks of the accounting database. lab/upgrade/observe/database.py calls these functions. None prints
# anything of a row.

SAVED=/var/lib/batchlab-database.sql.gz CUTOFF=/var/lib/batchlab-cutoff

database_name() { sed -En 's/^StorageLoc *= *"?([^" #]+).*/\1/Ip' /etc/slurm/slurmdbd.conf | tail -n 1; }
sql() { mariadb --batch --skip-column-names --execute "$1" "${@:2}"; }

# Replaces the database with the dump on standard input, whatever database or server that was made for.
replace_database() {
    local name
    name=$(database_name)
    sql "DROP DATABASE IF EXISTS \`$name\`; CREATE DATABASE \`$name\`"
    gzip -dcf | sed -E '1s/^\xEF\xBB\xBF//; /^(INSERT|\()/b; /^(\/\*M!999999|USE |(CREATE|DROP) DATABASE|\/\*![0-9]+ DROP DATABASE|SET @@(GLOBAL|SESSION))/Id
            s/utf8mb4_(0900|uca1400)_ai_ci/utf8mb4_general_ci/g; s/utf8mb3_uca1400_ai_ci/utf8_general_ci/g; s/utf8mb3/utf8/g' |
        mariadb --max-allowed-packet=1G --binary-mode "$name" 2>&1 | sed -En 's/^(ERROR [0-9]+)( \(\w+\))?( at line [0-9]+)?.*/\1\3/p'
}

# load_dump BYTES
load_dump() {
    until sql 'SELECT 1' > /dev/null 2>&1; do sleep 0.2; done
    head -c "$1" | replace_database
    # slurmdbd would call on the site's own controllers.
    sql "UPDATE cluster_table SET control_host = '', control_port = 0" "$(database_name)" 2>/dev/null ||
        { echo "it has no cluster_table, so it is not Slurm's accounting database"; return 1; }
}

save_database() { mariadb-dump --single-transaction --max-allowed-packet=1G "$(database_name)" | gzip -1 > $SAVED; }
restore_database() { [ ! -e $SAVED ] || replace_database < $SAVED; }

database_answers() { : 2>/dev/null < /dev/tcp/127.0.0.1/6819 && sacctmgr --noheader show clusters > /dev/null; }
# This number stands still while slurmdbd asks nothing of the database.
database_progress() {
    sql "SELECT SUM(VARIABLE_VALUE) + (SELECT IFNULL(SUM(TIME), 0) FROM information_schema.PROCESSLIST WHERE COMMAND = 'Query')
         FROM information_schema.GLOBAL_STATUS WHERE VARIABLE_NAME REGEXP '^COM_(ALTER|UPDATE|INSERT|CREATE|DELETE)'"
}

# How many of the lab's jobs have completed, but are not in the accounting as completed.
unaccounted() {
    comm -23 <(sed -En 's/.* Name=(\S+) JobState=COMPLETED .*/\1/p' "$(sed -n 's/^JobCompLoc=//p' "$SLURM_CONF")" | sort) \
        <(sacct --allocations --duplicates --noheader --parsable2 --starttime now-2days --format JobName,State | sed -n 's/|COMPLETED$//p' | sort) | wc -l
}

# wait_for_whole_records DATABASE CLUSTER...: a job that was cancelled while it waited gets its name and partition only later.
wait_for_whole_records() {
    local cluster try
    for cluster in "${@:2}"; do
        for try in {1..30}; do
            [ -n "$(sql "SELECT 1 FROM \`${cluster}_job_table\` WHERE \`partition\` = '' AND time_end > UNIX_TIMESTAMP() - 3600 LIMIT 1" "$1")" ] || break
            sleep 1
        done
    done
}

# A line for each kind of record and each column: how many there are, and a checksum. The jobs are those that had ended
# when this was first called. They are read from the tables, since sacct would hold them all in memory.
records() {
    local name column tables union sums=
    local columns=(id_user id_assoc id_qos account '`partition`' job_name state exit_code time_submit time_start time_end nodelist)
    name=$(database_name)
    for column in "${columns[@]}"; do sums+=", IFNULL(SUM(CRC32(CONCAT_WS('|', id_job, $column))), 0)"; done
    tables=$(sql 'SELECT name FROM cluster_table WHERE NOT deleted' "$name")
    [ -e $CUTOFF ] || { sleep 1 && date +%s > $CUTOFF && wait_for_whole_records "$name" $tables; }
    for cluster in $tables; do
        sql "SELECT COUNT(*) $sums FROM \`${cluster}_job_table\` WHERE time_end BETWEEN 1 AND $(($(cat $CUTOFF) - 1))" "$name"
    done | awk -v names="${columns[*]//\`/}" '{ for (i = 1; i <= NF; i++) sum[i] = (sum[i] + $i) % 2^52 }
        END { for (i = split(names, name, " "); i; i--) printf "jobs %.0f %s %.0f\n", sum[1], name[i], sum[i + 1] }'
    listed associations Cluster,Account,User,Partition ParentName Share QOS DefaultQOS GrpJobs GrpTRES GrpTRESMins MaxJobs MaxSubmit MaxTRES MaxWall
    listed qos Name Priority Preempt UsageFactor GrpTRES MaxTRES MaxTRESPU MaxJobsPU MaxSubmitPU MaxWall
}

qos_table() { sacctmgr --parsable2 show qos format=Name,Priority; }

# listed KIND KEY COLUMN...
listed() {
    local column keys number list
    list=$(mktemp) keys=$(($(tr -cd , <<< "$2" | wc -c) + 1))
    sacctmgr --noheader --parsable2 show "$1" format="$(IFS=, && echo "${*:2}")" > "$list" 2>/dev/null
    number=$keys
    for column in "${@:3}"; do
        number=$((number + 1))
        echo "$1 $(wc -l < "$list") $column $(cut -d '|' -f "1-$keys,$number" "$list" | sort | cksum | cut -d ' ' -f 1)"
    done
    rm "$list"
}

# database.sh SCRIPT USER: has slurmdbd make its tables, and the script add the cluster and the user.
. /etc/batchlab/build.sh
export SLURM_CONF=/etc/slurm/slurm.conf
printf '%s\n' ClusterName=batchlab ControlMachine=localhost SlurmUser=slurm \
    AccountingStorageType=accounting_storage/slurmdbd AccountingStorageHost=localhost > $SLURM_CONF
chown slurm /etc/slurm/slurmdbd.conf
chmod 600 /etc/slurm/slurmdbd.conf
(umask 077 && head -c 64 /dev/urandom > /tmp/munge.key)

# await PID COMMAND...: until the command succeeds, as long as that process lives.
await() {
    until said=$("${@:2}" 2>&1); do
        kill -0 "$1" && ((SECONDS < 90)) && sleep 0.2 || { echo "$said"; exit 1; }
    done
}

munged --foreground --force --key-file=/tmp/munge.key & munged=$!
mariadbd & mariadbd=$!
await $mariadbd mariadb --execute 'SELECT 1'
mariadb --execute 'CREATE USER slurm@localhost; GRANT ALL ON slurm_acct_db.* TO slurm@localhost'
slurmdbd -D & slurmdbd=$!
await $slurmdbd sacctmgr show clusters
"$@"

# slurmdbd 26.05 can die of the SIGUSR1 with which it wakes its own threads as it shuts down. So the database is asked.
kill $slurmdbd
wait $slurmdbd || true
mariadb --skip-column-names --execute 'SELECT user FROM slurm_acct_db.batchlab_assoc_table' | grep -xF "$2" ||
    { echo "slurmdbd has stored no association for $2"; exit 1; }
for pid in $mariadbd $munged; do kill $pid && wait $pid; done
rm -rf /tmp/munge.key $SLURM_CONF /etc/slurm/slurmdbd.conf /var/log/slurm/* /run/munge/* /run/slurmdbd.pid /var/lib/munge/*

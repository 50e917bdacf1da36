install_of_this_release "${PACKAGE/slurmctld/slurmdbd}" slurm-wlm-mysql-plugin
for program in slurmdbd sacctmgr sacct; do has $program || lacks $program; done
need_slurm_plugin accounting_storage_mysql

# Small files are quick to copy out of the image. Data that a power cut would lose goes with the pool anyway.
if has apt-get; then folder=/etc/mysql/conf.d; else folder=/etc/my.cnf.d; fi
mkdir -p $folder
cat > $folder/batchlab.cnf <<END
[client]
loose-disable-ssl-verify-server-cert
[mariadbd]
user = mysql
bind-address = 127.0.0.1
skip-ssl
skip-name-resolve
innodb_use_native_aio = 0
innodb_buffer_pool_size = 64M
innodb_log_file_size = 8M
innodb_lock_wait_timeout = 900
innodb_flush_log_at_trx_commit = 2
innodb_buffer_pool_load_at_startup = 0
loose-innodb_snapshot_isolation = 0
loose-innodb_undo_tablespaces = 0
END
[[ $PLATFORM_ID != platform:el8 ]] || { refresh_packages && run_dnf module enable mariadb:10.11; } || true # not 10.3
provide mariadbd mariadb-server
has mariadbd || lacks "MariaDB 10.5 or later in its base"
install -d -o mysql /run/mysqld
[ -d /var/lib/mysql/mysql ] || mariadb-install-db --user=mysql

# Only Debian packages the plugin apart.
- name: Install slurmdbd
  ansible.builtin.raw: |
    [ "$PACKAGE" != slurmctld ] || plugin=slurm-wlm-mysql-plugin
    install_of_this_release "${PACKAGE/slurmctld/slurmdbd}" $plugin

- ansible.builtin.import_tasks: "{{ playbook_dir }}/needs.yml"
  vars:
    needed_programs: [slurmdbd, sacctmgr, sacct]
    needed_plugins: [accounting_storage_mysql]

- name: Choose a MariaDB later than EL8's 10.3
  ansible.builtin.raw: refresh_packages && run_dnf module enable mariadb:10.11 || true
  when: base.platform == "platform:el8"

- name: Install MariaDB
  ansible.builtin.raw: |
    mkdir -p {{ folder }}
    echo {{ lookup("file", recipe | dirname ~ "/mariadb.cnf") | quote }} > {{ folder }}/batchlab.cnf
    provide mariadbd mariadb-server
    has mariadbd || { fact absent true; exit; }
    install -d -o mysql /run/mysqld
    [ -d /var/lib/mysql/mysql ] || mariadb-install-db --user=mysql
  vars:
    folder: "{{ '/etc/mysql/conf.d' if base.packages == 'deb' else '/etc/my.cnf.d' }}"
  register: installed

- name: Refuse a base whose MariaDB is too old
  ansible.builtin.assert: {that: installed.stdout == "", fail_msg: MariaDB 10.5 or later in its base}

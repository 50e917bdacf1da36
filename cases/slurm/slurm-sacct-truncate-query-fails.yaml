title: slurmdbd crashes when the database fails a query in the middle of sacct --truncate
description: |
  If the times at which a job was suspended cannot be read, the list of jobs is freed, and then used as if all were well.
scheduler: slurm
references: ["https://support.schedmd.com/show_bug.cgi?id=23073"]
affected: [">=20.11.4,<25.05.1"]
unknown: ["<20.11.4"]
fixed_in: [25.05.1]
tested_on: {20.11.4: reproduced, 22.05.8: reproduced, 24.11.5: reproduced, 26.05.5: clean}
preconditions:
  - {says: jobs are accounted for in slurmdbd, setting: AccountingStorageType, matches: slurmdbd}
pool: {single_node: true, workers: 1, with: accounting}
steps:
  - submit: sleep.sbatch.j2
  - wait: {run: sacct -nX -o State | grep RUNNING}
  - {run: scontrol suspend $(squeue -h -o %i), user: root}
  - wait: {run: sacct -nX -o State | grep SUSPENDED}
  # A lock holds the query up, so that the database's administrator can end it.
  - node: database
    user: root
    run: |
      table=$(mariadb -N slurm_acct_db -e "show tables like '%suspend_table'")
      mariadb slurm_acct_db -e "lock tables $table write; do sleep(60)" > /dev/null 2>&1 &
  - wait: {run: "mariadb -e 'show processlist' | grep 'User sleep'", node: database, user: root}
  - run: (sacct --truncate -S now-1hour -E now+1hour; echo ended) > answer 2>&1 &
  - wait:
      node: database
      user: root
      run: mariadb -N -e 'show full processlist' | awk '/select time_start, time_end/ {print $1}' | grep . > /tmp/query
  - {run: 'mariadb -e "kill query $(cat /tmp/query)"', node: database, user: root}
witness:
  - {log: slurmdbd.log, matches: Query execution was interrupted, timeout: 10}
  - {run: grep ended answer, timeout: 10}
settle: 1
failure: {daemon: slurmdbd, signal: 11, frames: [slurm_list_transfer_max|list_transfer_max, as_mysql_jobacct_process_get_jobs]}

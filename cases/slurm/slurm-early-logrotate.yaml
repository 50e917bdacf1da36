title: slurmctld dies if its logs are rotated while it is starting
description: |
  SIGUSR2 also reopens the job completion log, and is handled before that plugin has been loaded. Here a submit filter
  that is slow to load keeps the controller in that stage.
scheduler: slurm
references: ["https://support.schedmd.com/show_bug.cgi?id=23411"]
affected: [">=24.11,<25.05.3"]
requires: ">=24.11"
fixed_in: [25.05.3]
tested_on: {24.11.5: reproduced, 26.05.5: clean}
only_when: the logs are rotated in the moment that slurmctld starts
pool:
  single_node: true
  workers: 0
  config: {all: JobSubmitPlugins=lua}
  files:
    all:
      /etc/slurm/job_submit.lua: |
        slurm.log_info("the filter is loading")
        while io.open("/tmp/slow") do os.execute("sleep 0.2") end
        function slurm_job_submit(job, partitions, uid) return slurm.SUCCESS end
        function slurm_job_modify(job, record, partitions, uid) return slurm.SUCCESS end
steps:
  - restart: slurmctld  # with accounting, one that is killed before it has ever saved its state cannot start again
  - run: touch /tmp/slow
  - kill: slurmctld
  - wait: {log: slurmctld.log, matches: the filter is loading, count: 3, timeout: 15}
  - {run: "kill -USR2 $(cat /run/slurmctld.pid) && sleep 1; rm /tmp/slow", user: root}
witness:
  - {log: slurmctld.log, matches: Logrotate signal, timeout: 10}
settle: 1
failure: {daemon: slurmctld, signal: 11, after: Logrotate signal}

title: slurmctld crashes when job_submit.lua reads the QOS of an association that does not exist
description: |
  Reading `job_desc.assoc_qos` walks the association's list of QOS, which is not there.
scheduler: slurm
references: ["https://support.schedmd.com/show_bug.cgi?id=23497"]
# The tag of 24.05.5 contains the commit that adds assoc_qos, but only through a merge that was reverted.
affected: [">=24.11,<25.05.3"]
requires: ">=24.11"
fixed_in: [25.05.3]
tested_on: {24.11.5: reproduced, 26.05.5: clean}
preconditions:
  - {says: jobs are accounted for in slurmdbd, setting: AccountingStorageType, matches: slurmdbd}
  - {says: a Lua script sees each submission, setting: JobSubmitPlugins, matches: lua}
pool:
  with: accounting
  workers: 0
  config: {all: JobSubmitPlugins=lua}
  files:
    all:
      /etc/slurm/job_submit.lua: |
        function slurm_job_submit(job, partitions, uid)
          slurm.log_info("the association has the QOS %s", tostring(job.assoc_qos))
          return slurm.SUCCESS
        end
        function slurm_job_modify(job, record, partitions, uid) return slurm.SUCCESS end
steps:
  - {run: sbatch --account=none --wrap true, may_fail: true}
witness:
  - {log: slurmctld.log, matches: the association has the QOS, timeout: 10}
settle: 1
failure: {daemon: slurmctld, signal: 11, frames: [list_for_each_max, slurm_list_for_each_ro, lua_pcall]}

# A site that hides users from each other, and filters what they submit. The filters act on a job's comment.
workers: 1
with: [accounting, shared-home]
users: [bob]
config:
  all: |
    NodeName=n1 CPUs=32 Sockets=1 CoresPerSocket=32 ThreadsPerCore=1 RealMemory=4096
    PartitionName=short Nodes=n1 MaxTime=10
    PartitionName=closed Nodes=n1 State=DOWN
    AccountingStorageEnforce=associations
    TrackWCKey=yes
    CliFilterPlugins=lua,user_defaults
    EnforcePartLimits=ALL
    JobCompType=jobcomp/script
    JobCompLoc=/etc/slurm/completed
    JobSubmitPlugins=lua
    MailProg=/etc/slurm/mail
    PriorityWeightPartition=1000
    PrivateData=accounts,jobs,reservations,usage,users
    SchedulerParameters=batch_sched_delay=0,sched_interval=1,enable_user_top
  db: |
    PrivateData=accounts,jobs,usage,users
    TrackWCKey=yes
files:
  submit:
    /etc/slurm/completed: |
      #!/bin/bash
      env | sort > /tmp/part.$JOBID && mv /tmp/part.$JOBID /tmp/completed.$JOBID
    /etc/slurm/mail: |
      #!/bin/bash
      echo "$*" >> /tmp/mail.$SLURM_JOB_USER
    /etc/slurm/job_submit.lua: |
      function slurm_job_submit(job, partitions, uid)
        local verb, key, value = string.match(job.comment or "", "^(%a+) ?([%w_]*)=?(.*)")
        if verb == "get" then
          for name in string.gmatch(value, "[%w_]+") do slurm.log_user("%s is %s", name, tostring(job[name])) end
          return slurm.ERROR
        elseif verb == "set" then job[key] = tonumber(value) or value
        elseif verb == "env" then job.environment[key] = value
        elseif verb == "refuse" then slurm.log_user("not %s", "today"); return slurm[key]
        elseif verb == "warn" then slurm.log_user("one"); slurm.log_user("two")
        elseif verb == "partition" then slurm.log_user("%s", tostring(partitions[key].max_time))
        end
        return slurm.SUCCESS
      end
      function slurm_job_modify(request, job, partitions, uid)
        if job.comment == "frozen" and uid ~= 0 then slurm.log_user("%s is frozen", job.name); return slurm.ESLURM_ACCESS_DENIED end
        if job.comment == "capped" and request.time_limit ~= slurm.NO_VAL then request.time_limit = 3 end
        return slurm.SUCCESS
      end
  all:
    /etc/slurm/cli_filter.lua: |
      function slurm_cli_setup_defaults(options, early) return slurm.SUCCESS end
      function slurm_cli_post_submit(offset, job, step) return slurm.SUCCESS end
      function slurm_cli_pre_submit(options, offset)
        local verb, key, value = string.match(options["comment"] or "", "^cli (%a+) ?([%w-]*)=?(.*)")
        if verb == "get" then
          for name in string.gmatch(value, "[%w-]+") do print(name .. " is " .. tostring(options[name])) end
          return slurm.ERROR
        elseif verb == "set" then options[key] = value
        end
        return slurm.SUCCESS
      end

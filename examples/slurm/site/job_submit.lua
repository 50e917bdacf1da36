function slurm_job_submit(job, partitions, uid)
  job.comment = "checked"
  return slurm.SUCCESS
end

function slurm_job_modify(job, record, partitions, uid)
  return slurm.SUCCESS
end

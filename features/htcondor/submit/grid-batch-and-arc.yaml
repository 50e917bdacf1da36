title: A grid job names its kind of resource and what to pass on to it
scheduler: htcondor
covers: [arc_application, arc_data_staging, arc_resources, arc_rte, batch_extra_submit_args, batch_project, batch_queue,
  batch_runtime, grid_resource, scitokens_file]
steps:
  - run: |
      cat > base.sub <<'EOF'
      universe = grid
      executable = /bin/true
      grid_resource = batch slurm
      EOF
      condor_submit base.sub -dry-run base.ad -queue 1
witness: {run: grep -q ^JobUniverse base.ad}
observe:
  - name: the command
    each:
      - grid_resource = batch pbs someone@login.invalid
      - grid_resource = slurm
      - grid_resource = batch
      - grid_resource = condor schedd.invalid cm.invalid
      - grid_resource = condor schedd.invalid
      - grid_resource = gt2 gate.invalid
      - grid_resource = $$(Resource)
      - batch_queue = debug@other\nbatch_project = higgs
      - batch_runtime = 60 * 60
      - batch_runtime = 1:00:00
      - batch_extra_submit_args = --qos="a b" -x n1
      - grid_resource = condor schedd.invalid cm.invalid\nremote_universe = local\n+remote_Project = "higgs"
      - grid_resource = arc ce.invalid
      - grid_resource = arc ce.invalid\nscitokens_file = base.sub\narc_rte = ENV/A 1, ENV/B\narc_resources = <SlotRequirement/>
      - arc_application = <Notification/>\narc_data_staging = <InputFile/>
    run: |
      { cat base.sub; printf '%b\nqueue\n' "$VALUE"; } > job.sub
      condor_submit job.sub -dry-run job.ad > /dev/null && comm -13 <(sort base.ad) <(sort job.ad)
    ignore: ^(QDate|EnteredCurrentStatus|JobSubmitFile)

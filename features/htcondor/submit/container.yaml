title: The kind of a container's image is told from its name
scheduler: htcondor
covers: [container_image, container_is_common, container_target_dir, docker_image, mount_under_scratch, transfer_container,
  transfer_input_files]
steps:
  - run: |
      mkdir tree && touch tool.sif
      echo 'executable = /bin/true' > base.sub
      condor_submit base.sub -dry-run base.ad -queue 1
witness: {run: grep -q ^JobUniverse base.ad}
observe:
  - name: the image
    each:
      - container_image = tool.sif
      - container_image = tree/
      - container_image = tree
      - container_image = docker://registry.invalid/tool:1
      - container_image = oras://registry.invalid/tool:1
      - container_image = https://images.invalid/tool.sif
      - container_image = /cvmfs/images.invalid/tool
      - container_image = missing.sif
      - container_image = tool.sif\ntransfer_container = false
      - container_image = tool.sif\ncontainer_is_common = false
      - container_image = tool.sif\ntransfer_input_files = tool.sif
      - container_image = tool.sif\ncontainer_target_dir = /work\nmount_under_scratch = /var/cache
      - container_image = tool.sif\nuniverse = local
      - universe = container\ndocker_image = registry.invalid/tool
    run: |
      { cat base.sub; printf '%b\nqueue\n' "$VALUE"; } > job.sub
      condor_submit job.sub -dry-run job.ad > /dev/null && comm -13 <(sort base.ad) <(sort job.ad)
    ignore: ^(QDate|EnteredCurrentStatus|JobSubmitFile)

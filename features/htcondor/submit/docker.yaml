title: A docker job names its image, its network and its ports
scheduler: htcondor
covers: [container_image, container_service_names, docker_image, docker_network_type, docker_override_entrypoint,
  docker_pull_policy]
steps:
  - run: |
      cat > base.sub <<'EOF'
      universe = docker
      docker_image = registry.invalid/tool:1
      EOF
      condor_submit base.sub -dry-run base.ad -queue 1
witness: {run: grep -q ^JobUniverse base.ad}
observe:
  - name: the command
    each:
      - executable = /bin/true
      - executable = tool\ntransfer_executable = false
      - docker_image = "registry.invalid/tool:2"
      - docker_image = docker://registry.invalid/tool
      - docker_image =
      - universe = vanilla
      - docker_network_type = host
      - docker_network_type = none
      - docker_pull_policy = always
      - docker_override_entrypoint = true\nexecutable = /bin/true
      - docker_override_entrypoint = sometimes
      - container_service_names = web\nweb_container_port = 8080
      - container_service_names = web, db\nweb_container_port = 80\ndb_container_port = 5432
      - container_service_names = web
      - container_service_names = web\nweb_container_port = 65536
      - container_image = tool.sif
    run: |
      { cat base.sub; printf '%b\nqueue\n' "$VALUE"; } > job.sub
      condor_submit job.sub -dry-run job.ad > /dev/null && comm -13 <(sort base.ad) <(sort job.ad)
    ignore: ^(QDate|EnteredCurrentStatus|JobSubmitFile)

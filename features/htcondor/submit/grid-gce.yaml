title: A Google instance is described in a dry run
scheduler: htcondor
covers: [cloud_label_names, gce_account, gce_auth_file, gce_image, gce_json_file, gce_machine_type, gce_metadata,
  gce_metadata_file, gce_preemptible, grid_resource]
steps:
  - run: |
      echo '{}' > auth && echo a=1 > data
      cat > base.sub <<'EOF'
      universe = grid
      grid_resource = gce https://cloud.invalid/ project zone
      executable = instance
      gce_image = image-1
      gce_machine_type = small
      EOF
      condor_submit base.sub -dry-run base.ad -queue 1
witness: {run: grep -q ^JobUniverse base.ad}
observe:
  - name: the command
    each:
      - gce_image =
      - gce_machine_type =
      - gce_auth_file = auth\ngce_account = someone
      - gce_auth_file = missing
      - gce_metadata = a=1, b=two words,a=1
      - gce_metadata_file = data\ngce_json_file = auth
      - gce_json_file = missing
      - gce_preemptible = true
      - gce_preemptible = perhaps
      - cloud_label_names = Team\ncloud_label_team = higgs\ncloud_label_other = too
    run: |
      { cat base.sub; printf '%b\nqueue\n' "$VALUE"; } > job.sub
      condor_submit job.sub -dry-run job.ad > /dev/null && comm -13 <(sort base.ad) <(sort job.ad)
    ignore: ^(QDate|EnteredCurrentStatus|JobSubmitFile)

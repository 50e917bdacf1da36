title: An Azure instance needs its image, place, size and administrator
scheduler: htcondor
covers: [azure_admin_key, azure_admin_username, azure_auth_file, azure_image, azure_location, azure_size, grid_resource]
steps:
  - run: |
      echo '{}' > auth
      cat > base.sub <<'EOF'
      universe = grid
      grid_resource = azure subscription
      executable = instance
      azure_image = image-1
      azure_location = nowhere
      azure_size = small
      azure_admin_username = admin
      azure_admin_key = key.pub
      EOF
      condor_submit base.sub -dry-run base.ad -queue 1
witness: {run: grep -q ^JobUniverse base.ad}
observe:
  - {name: the instance, run: grep -i ^Azure base.ad | sort}
  - name: the command
    each:
      - azure_auth_file = auth
      - azure_auth_file = missing
      - azure_image =
      - azure_location =
      - azure_size =
      - azure_admin_username =
      - azure_admin_key =
    run: |
      { cat base.sub; printf '%b\nqueue\n' "$VALUE"; } > job.sub
      condor_submit job.sub -dry-run job.ad > /dev/null && comm -13 <(sort base.ad) <(sort job.ad)
    ignore: ^(QDate|EnteredCurrentStatus|JobSubmitFile)

title: An EC2 instance is described in a dry run
scheduler: htcondor
covers: [WantNameTag, ec2_access_key_id, ec2_ami_id, ec2_availability_zone, ec2_block_device_mapping, ec2_ebs_volumes,
  ec2_elastic_ip, ec2_iam_profile_arn, ec2_iam_profile_name, ec2_instance_type, ec2_keypair, ec2_keypair_file,
  ec2_parameter_names, ec2_secret_access_key, ec2_security_groups, ec2_security_ids, ec2_spot_price, ec2_tag_names,
  ec2_user_data, ec2_user_data_file, ec2_vpc_ip, ec2_vpc_subnet, grid_resource]
steps:
  - run: |
      echo id > id && echo secret > secret && echo data > data && mkdir folder
      cat > base.sub <<'EOF'
      universe = grid
      grid_resource = ec2 https://cloud.invalid/
      executable = instance
      ec2_access_key_id = id
      ec2_secret_access_key = secret
      ec2_ami_id = ami-1
      EOF
      condor_submit base.sub -dry-run base.ad -queue 1
witness: {run: grep -q ^JobUniverse base.ad}
observe:
  - name: the command
    each:
      - grid_resource = ec2
      - ec2_ami_id =
      - ec2_access_key_id = missing
      - ec2_secret_access_key = folder
      - ec2_instance_type = small\nec2_spot_price = 0.011
      - ec2_keypair = mine\nec2_keypair_file = key.pem
      - ec2_keypair_file = key.pem
      - ec2_security_groups = a, b\nec2_security_ids = sg-1 sg-2
      - ec2_vpc_subnet = subnet-1\nec2_vpc_ip = 127.0.0.2\nec2_elastic_ip = 127.0.0.3
      - ec2_ebs_volumes = vol-1:/dev/sdb
      - ec2_ebs_volumes = vol-1:/dev/sdb,vol-2:/dev/sdc\nec2_availability_zone = zone-a
      - ec2_ebs_volumes = vol-1\nec2_availability_zone = zone-a
      - ec2_block_device_mapping = ephemeral0:/dev/sdb
      - ec2_user_data = hello\nec2_user_data_file = data
      - ec2_iam_profile_name = mine
      - ec2_iam_profile_arn = arn:mine\nec2_iam_profile_name = mine
      - ec2_tag_names = Owner\nec2_tag_owner = me\nec2_tag_other = too
      - ec2_tag_names = Absent
      - ec2_parameter_names = Placement.Tenancy\nec2_parameter_Placement_Tenancy = dedicated
      - WantNameTag = false
    run: |
      { cat base.sub; printf '%b\nqueue\n' "$VALUE"; } > job.sub
      condor_submit job.sub -dry-run job.ad > /dev/null && comm -13 <(sort base.ad) <(sort job.ad)
    ignore: ^(QDate|EnteredCurrentStatus|JobSubmitFile)

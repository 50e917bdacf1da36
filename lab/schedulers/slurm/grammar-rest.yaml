# What `hunt --with rest` adds to grammar.yaml. Without accounting, the requests to slurmdb are all refused.
values:
  json: ['1', '0', '-1', '4294967295', '""', '"debug"', '"alice"', '"n[1-2]"', 'null', 'true', '[]', '{}', '["a", 1]', '1.5',
         '{"set": true, "number": 2}', '{"infinite": true}']
  json_job_key: [name, partition, tasks, minimum_nodes, nodes, time_limit, array, dependency, constraints, licenses, group_id, user_id,
                 memory_per_node, tres_per_task, flags, hold, priority, required_nodes, crontab, kill_warning_signal, qos]
  json_job_field: ['"<json_job_key>": <json>']
  json_node_key: [state, reason, features, features_act, gres, weight, comment, extra, resume_after, address]
  runnable: ['"script": "#!/bin/sh\nsleep <seconds>", "current_working_directory": "/tmp", "environment": ["PATH=/bin"]']
  listing: [jobs, nodes, partitions, reservations, licenses, shares, diag, ping, jobs/state, job/<earlier>, node/<node>,
            partition/<partition>, reservation/<reservation>]
  parameter: [update_time, flags, job_id, accounts, users]
  db_listing: [jobs, associations, accounts, users, qos, wckeys, clusters, tres, config, instances, job/<earlier>, user/alice]
  db_parameter: [with_deleted, cluster, account, user, users, groups, name, id, format, start_time, end_time, usage_start,
                 usage_end, state, step, node, qos]
  db_table: [accounts, users, qos, wckeys, associations, tres, clusters]
  parameter_value: ["", "1", "0", "-1", alice, batchlab, "a,b", "true", "4294967296"]

actions:
  submit over REST:
    - run: |
        slurm-api POST slurm/job/submit '{"job": {<runnable>, <json_job_field>}}' > /dev/null
    - run: |
        slurm-api POST slurm/job/submit '{"jobs": [{<runnable>}, {<runnable>, <json_job_field>}]}' > /dev/null
    - run: |
        slurm-api POST slurm/job/allocate '{"job": <json>}' > /dev/null
  read over REST:
    - run: slurm-api GET 'slurm/<listing>' > /dev/null
    - run: slurm-api GET 'slurm/<listing>?<parameter>=<parameter_value>' > /dev/null
    - {run: "slurm-api GET 'slurmdb/<db_listing>?<db_parameter>=<parameter_value>&<db_parameter>=<parameter_value>' > /dev/null", user: root}
  change over REST:
    - run: |
        slurm-api POST slurm/job/<id> '{<json_job_field>}' > /dev/null
    - run: slurm-api DELETE "slurm/job/<id>?signal=<signal>" > /dev/null
    - run: |
        slurm-api POST slurm/node/<node> '{"<json_node_key>": <json>}' > /dev/null
      user: root
    - run: |
        slurm-api POST slurmdb/<db_table> '{"<db_table>": [{"name": <json>, "id": <json>}]}' > /dev/null
      user: root

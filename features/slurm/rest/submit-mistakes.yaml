title: A wrong submission is refused with a reason
scheduler: slurm
pool: {like: managed}
witness: {run: rest GET slurm/ping | grep -i up}
observe:
  - name: with the field
    run: >-
      rest POST slurm/job/submit '{"job": {"script": "#!/bin/sh", "hold": true, "environment": ["A=b"],
      "current_working_directory": "/tmp", '"$VALUE}}"
    each: ['"partition": "nowhere"', '"account": "nothing"', '"tasks": "many"', '"tasks": -1', '"nodes": "9"',
           '"colour": "red"', '"mail_type": ["SOMETIMES"]', '"name": null', '"name": {"a": 1}', '"user_id": "bob"']
  - name: with the body
    run: rest POST slurm/job/submit "$VALUE"
    each:
      - '{}'
      - '[]'
      - '{"job":'
      - '{"job": {"script": "#!/bin/sh", "current_working_directory": "/tmp"}}'
      - '{"job": {"environment": ["A=b"], "current_working_directory": "/tmp"}}'

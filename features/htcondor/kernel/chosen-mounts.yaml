title: A site chooses by the job which folders are private
scheduler: htcondor
pool: {like: guest-private}
steps:
  - {run: touch /tmp/alice.node /var/tmp/alice.node /dev/shm/alice.node, node: ep1}
  - run: run-job job 'find /tmp /var/tmp /dev/shm -name alice.node; echo "Ran = yes"' 'MY.Private = "/var/tmp"'
witness: {run: grep Ran job.out}
observe:
  - name: a folder that is not there
    run: run-job wrong 'find /tmp -name alice.node' 'MY.Private = "/nowhere,/tmp"'

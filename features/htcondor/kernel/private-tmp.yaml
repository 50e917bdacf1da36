title: A job has a /tmp and a /dev/shm of its own
scheduler: htcondor
covers: [transfer_output_files]
pool: {like: guest}
steps:
  - {run: touch /tmp/alice.node /var/tmp/alice.node /dev/shm/alice.node, node: ep1}
  - run: |
      run-job job 'echo "Seen = $(ls /tmp /var/tmp /dev/shm | grep -c alice)"; touch {/tmp,/var/tmp,/dev/shm}/alice.job
        find . -name alice.job | sort; stat -c "%n %U %a" /tmp /var/tmp /dev/shm'
witness: {run: grep Seen job.out}
observe:
  - {name: on the node, run: find /tmp /var/tmp /dev/shm -maxdepth 1 -name 'alice*', node: ep1}
  - {name: what came back, run: find . -name alice.job}
  - name: an output that is named by its path in the job
    run: run-job lost 'touch /tmp/alice.result' 'transfer_output_files = /tmp/alice.result'; ls alice.result

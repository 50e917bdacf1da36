title: A process that has left its session and cleared its environment ends with the job
scheduler: htcondor
pool: {like: guest}
steps:
  - run: |
      run-job job 'setsid -f env -i /bin/sh -c "trap \"\" TERM HUP; : > began; exec sleep 600"
        until rm began 2> /dev/null; do sleep 0.2; done; echo "Processes = $(pgrep -cxu alice sleep)"'
witness: {run: condor_history alice -af JobStatus | grep 4}
observe:
  - name: afterwards
    run: for try in {1..10}; do pgrep -xu alice sleep > /dev/null || break; sleep 1; done; echo "Processes = $(pgrep -cxu alice sleep)"
    node: ep1

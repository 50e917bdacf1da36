title: A job has a cgroup of its own, and cannot raise its limit
scheduler: htcondor
pool: {like: guest}
steps:
  - run: |
      run-job job 'group=/sys/fs/cgroup$(cut -d: -f3 /proc/self/cgroup); echo "Group = $group"
        echo "Controllers = $(< $group/cgroup.controllers)"
        mkdir $group/part 2> /dev/null; echo "MakesAChild = $((!$?))"
        { echo max > ${group%/*.scope}/memory.max; } 2> /dev/null; echo "RaisesItsLimit = $((!$?))"' > /dev/null
witness: {run: grep Group job.out}
observe:
  - {name: what it saw, run: cat job.out, mask: 'slot\d+_\d+'}

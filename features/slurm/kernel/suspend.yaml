title: A suspended job is frozen, with a process that has left its session
scheduler: slurm
covers: [scontrol, squeue]
pool: {like: guest}
sharing: busy
steps:
  - run: |
      sbatch --parsable > /tmp/alice.id --wrap 'setsid -f sh -c "while sleep 1; do touch beat; done"
        ln -s "/sys/fs/cgroup$(sed s,^0::,, /proc/self/cgroup)" group; exec sleep 600'
  - wait: {run: test -e group -a -e beat, node: n1}
  - {run: scontrol suspend $(< /tmp/alice.id), user: root}
witness: {run: grep 'frozen 1' group/cgroup.events, node: n1}
observe:
  - {name: suspended, run: 'rm beat; sleep 2; ls beat', node: n1}
  - {name: the queue, run: squeue --me -o '%T %r'}
  - {name: its owner tries to resume it, run: scontrol resume $(< /tmp/alice.id)}
  - {name: root resumes it, run: scontrol resume $(< /tmp/alice.id), user: root}
  - {name: resumed, run: await-files beat; grep frozen group/cgroup.events, node: n1}

title: Only root can submit as another user or group
scheduler: slurm
covers: [sbatch, sbatch --uid, sbatch --gid]
pool: {like: plain}
sharing: busy
steps:
  - {run: "cd ~alice && sbatch -Q --uid=alice --gid=alice -o out --wrap 'id -un; id -Gn'", user: root}
  - run: await-jobs
witness: {run: grep alice out}
observe:
  - {name: who ran it, run: "cat out; stat -c '%U %G %a' out"}
  - {name: as a user, run: sbatch -H $VALUE --wrap true, each: [--uid=bob, --gid=bob]}
  - {name: as root, run: sbatch --test-only $VALUE --wrap true, user: root, each: [--uid=nobody-at-all, --uid=alice --gid=no-such-group]}

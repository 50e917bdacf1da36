title: Mail is sent when a job begins, ends or fails, and once for an array
scheduler: slurm
covers: [sbatch, sbatch --mail-type, sbatch --mail-user]
pool: {like: hooks}
steps:
  - run: sbatch --parsable -J good --mail-type=BEGIN,END --mail-user=someone@example.invalid --wrap true > id
  - run: sbatch -Q $VALUE
    each: [-J bad --mail-type=FAIL --wrap false, -J quiet --mail-type=FAIL --wrap true,
      -J array --array=1-2 --mail-type=END --wrap true]
  - run: await-jobs
witness: {run: 'test $(wc -l < /home/hooks/alice.mailbox) -ge 4'}
observe:
  - {name: the mails, run: cat /home/hooks/alice.mailbox, sort: true, mask: '\d\d:\d\d:\d\d|(?<=_\* \()JOB\d*'}
  - {name: what the program is told, run: cat /home/hooks/$(<id).mail-Ended, mask: '\d\d:\d\d:\d\d'}

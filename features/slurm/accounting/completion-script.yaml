title: The completion script and the mail program are told how a job ended
scheduler: slurm
covers: [sbatch --mail-type]
pool: {like: strict}
steps:
  - run: sbatch --parsable -J done -t5 -n2 --comment note --mail-type BEGIN,FAIL --mail-user me@lab.invalid --wrap 'exit 3' > id
witness: {run: test -e /tmp/completed.$(<id) && grep Failed /tmp/mail.alice}
observe:
  - {name: its environment, run: cat /tmp/completed.$(<id), ignore: ^ELAPSED}
  - {name: the mails, run: "sed -E 's/[0-9]{2}:[0-9]{2}:[0-9]{2}/DURATION/' /tmp/mail.alice", sort: true}

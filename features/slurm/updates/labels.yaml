title: A job's name, comments, mail and files are changed
scheduler: slurm
covers: [scontrol]
pool: {like: managed}
sharing: busy
steps:
  - run: sbatch --parsable -H --wrap true > id
witness: {run: squeue -h -j $(<id) | grep PD}
observe:
  - name: the owner sets
    run: changes job $(<id) scontrol update job $(<id) "$VALUE"
    each: [JobName=new, Name=two words, 'Comment=a=b,c', Comment=größe, Comment=, 'Extra={"a":1}', AdminComment=mine,
           WCKey=key, 'MailType=END,FAIL', MailType=ALL, MailType=NONE, MailType=SOMETIMES, MailUser=me@lab.invalid,
           StdOut=/tmp/%j-%u.out, StdOut=relative, StdErr=/tmp/err, WorkDir=/tmp, WorkDir=relative, Requeue=0, Requeue=2,
           Colour=red, Comment]
  - name: root sets
    run: j=$(<~alice/id); changes job $j scontrol update job $j "$VALUE"
    user: root
    each: [AdminComment=one, AdminComment+=two, AdminComment=]

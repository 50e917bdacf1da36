title: A job is warned before its time is up, and a step has a limit of its own
scheduler: slurm
covers: [sbatch, sbatch --signal, sbatch --time, srun, srun --time]
pool: {workers: 1, with: shared-home, jumps: true}
steps:
  - run: |
      printf '#!/usr/bin/perl\n$| = 1; $SIG{$_} = sub { print "got $_[0]\\n"; exit if $_[0] eq "TERM" } for qw(USR1 TERM);\n' > listen
      echo 'print "up\n"; sleep 100 while 1;' >> listen; chmod +x listen
      sbatch -Q -J script --mem=100 -o %x --time=10 --signal=B:USR1@590 listen
      sbatch -Q -J step --mem=100 -o %x --time=10 --signal=USR1@590 --wrap 'srun ./listen'
      sbatch -Q -J short-step --mem=100 -o %x --wrap 'srun --time=2 ./listen; echo the job goes on'
  - wait: {run: grep up script && grep up step && grep up short-step}
  - wait: {run: grep USR1 script && grep USR1 step, timeout: 90}
  - jump: 11m
witness: {run: '! squeue -h | grep .', timeout: 90}
observe:
  - {name: the output, run: cat $VALUE, sort: true, ignore: 'Job step aborted|\*\*\* STEP.*JOB2|got TERM', each: [script, step, short-step]}
  - {name: the jobs, run: "squeue -t all -n script,step -S i -O name,state,reason,timelimit"}

title: scancel signals the steps, the batch shell or both
scheduler: slurm
covers: [scancel]
pool: {like: managed}
steps:
  - run: |
      cat > listen <<'END'
      #!/bin/bash
      for signal in HUP USR1 USR2 ALRM; do trap "echo $signal >> $1" $signal; done
      touch $1; [ $1 = step ] || setsid srun ./listen step &
      while :; do read -t 0.2 <> <(:); done
      END
      chmod +x listen
  - run: sbatch --parsable listen batch > id
witness: {run: test -e step}
observe:
  - {name: the steps, run: scancel -s USR1 $(<id) && until grep -m1 USR1 step; do sleep 0.2; done}
  - {name: the batch shell, run: scancel -b -s SIGUSR2 $(<id) && until grep -m1 USR2 batch; do sleep 0.2; done}
  - {name: one step, run: scancel -s 14 $(<id).0 && until grep -m1 ALRM step; do sleep 0.2; done}
  - {name: who got what, run: grep . batch step | sort -u}
  - {name: all of it, run: scancel -f -s HUP $(<id) && until grep -m1 HUP batch; do sleep 0.2; done}
  - {name: a wrong signal, run: scancel -s NOSUCH $(<id)}

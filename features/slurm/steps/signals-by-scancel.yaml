title: A signal goes to the steps, to the script, to both or to one step
scheduler: slurm
covers: [scancel, srun]
pool: {like: wide}
steps:
  - run: |
      cat > listen <<'END'
      #!/usr/bin/perl
      $SIG{$_} = sub { open my $file, '>', "got.$_[0].$ARGV[0]" } for qw(USR1 USR2 WINCH URG);
      my $child = $ARGV[0] eq 'script' && open my $steps, '-|', 'setsid sh -c "srun -n1 --exact ./listen a & await-files up.a; srun -n1 --exact ./listen b"';
      open my $up, '>', "up.$ARGV[0]";
      sleep 1 while 1;
      END
      chmod +x listen; sbatch --parsable -N1 -n4 listen script > id && await-files up.script up.a up.b
witness: {run: squeue --me -h -s | grep '\.1'}
observe:
  - {name: to the job, run: scancel --signal=USR1 $(<id) && await-files got.USR1.a got.USR1.b}
  - {name: to one step, run: scancel --signal=USR2 $(<id).1 && await-files got.USR2.b}
  - {name: to the script, run: scancel --signal=28 --batch $(<id) && await-files got.WINCH.script}
  - {name: to everything, run: scancel --signal=URG --full $(<id) && await-files got.URG.script}
  - {name: who got what, run: 'ls got.*', ignore: 'URG\.[ab]'}

title: srun passes some signals on to its tasks, and ends the step on others
scheduler: slurm
covers: [srun, srun --quit-on-interrupt, srun --disable-status]
pool: {like: wide}
steps:
  - run: |
      cat > task <<'END'
      #!/usr/bin/perl
      $| = 1;
      $SIG{$_} = sub { print "got $_[0]\n"; exit 5 } for qw(USR1 USR2);
      open my $up, '>', $ARGV[0];
      sleep 100;
      END
      chmod +x task
witness: {run: srun echo ran | grep ran}
observe:
  - name: the signal
    run: |
      set -- $VALUE; env --default-signal srun $2 ./task up.$ROW 2> said.$ROW &
      await-files up.$ROW; kill -$1 $!; wait $!; echo "status $?"; grep -E 'sending|Exited' said.$ROW; true
    each: [USR1, USR2, TERM, HUP, INT --quit-on-interrupt, INT --disable-status]

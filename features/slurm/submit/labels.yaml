title: Names, comments and other labels reach the record as they were written
scheduler: slurm
covers: [sbatch, sbatch --job-name, sbatch --comment, sbatch --extra, sbatch --wckey, sbatch --mcs-label, sbatch --network,
  sbatch --account, sbatch --qos, sbatch --reservation]
pool: {like: plain}
witness: {run: sbatch-record --job-name=named --wrap true | grep JobName=named}
observe:
  - name: the label
    run: sbatch-record "$VALUE" --wrap true
    each: [--job-name=two words, --job-name=, --job-name=größe, "--job-name=a/b%j", '--comment=it''s "quoted"; $HOME',
      --comment=, "--extra=a=1,b>2", --wckey=project, --mcs-label=secret, --network=single_node_vni, --account=lab,
      --account=LAB, --account=unknown, --qos=normal, "--qos=normal,normal", --qos=unknown, --reservation=unknown]
  - {name: a very long name, run: "sbatch-record -J $(printf %02000d 1) --wrap true | grep ^JobName= | wc -c"}
  - {name: a very long comment, run: "sbatch-record --comment $(printf %02000d 1) --wrap true | grep ^Comment= | wc -c"}

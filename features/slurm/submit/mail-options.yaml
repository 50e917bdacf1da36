title: The kinds of mail and its recipient are recorded
scheduler: slurm
covers: [sbatch, sbatch --mail-type, sbatch --mail-user]
pool: {like: plain}
witness: {run: sbatch-record --mail-type=END --wrap true | grep MailType}
observe:
  - name: --mail-type
    run: sbatch-record --mail-type=$VALUE --wrap true
    each: [ALL, NONE, "begin,end", "END,END", "NONE,END", "TIME_LIMIT,TIME_LIMIT_90,TIME_LIMIT_80,TIME_LIMIT_50",
      "INVALID_DEPEND,STAGE_OUT,REQUEUE", ARRAY_TASKS, SOMETIMES, "END,SOMETIMES", "", END --mail-type=FAIL,
      "FAIL --mail-user=a@example.invalid,b@example.invalid"]
  - {name: a recipient alone, run: sbatch-record --mail-user=bob --wrap true}

title: The lines of a crontab are checked when it is installed
scheduler: slurm
covers: [scrontab]
pool: {like: wide}
witness: {run: echo '0 0 29 2 * true' | scrontab - && squeue --me -h | grep .}
observe:
  - name: the line
    run: |
      printf '%b\n' "$VALUE" | scrontab - || exit
      scontrol show job $(squeue --me -ho %i | tail -1) | grep -o 'CrontabSpec=.*'
    each: ["*/20 1-3,7 29 2 * true", "0 0 29 FEB * true", "0-30/10 4 29 2 * true", "60 0 29 2 * true", "0 24 29 2 * true",
      "0 0 0 2 * true", "0 0 29 13 * true", "0 0 29 2 8 true", "5-1 0 29 2 * true", "*/0 0 29 2 * true", "0 0 29 2 *",
      "@sometimes true", '#SCRON --nonsense\n0 0 29 2 * true', '#SCRON -p nowhere\n0 0 29 2 * true']

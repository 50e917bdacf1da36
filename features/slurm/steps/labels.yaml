title: Labels are padded, and are put on partial, long and error lines
scheduler: slurm
covers: [srun, srun --label, srun --unbuffered]
pool: {like: plain}
witness: {run: "srun --label echo ran | grep '0: ran'"}
observe:
  - {name: eleven tasks, run: "srun -N1 -n11 -O --label echo x | sort | tr ' ' _"}
  - {name: both streams and no newline, run: "srun --label sh -c 'echo out; echo err >&2; printf partial' | cat -A"}
  - {name: empty lines, run: "srun --label printf 'a\\n\\nb\\n' | cat -A"}
  - {name: a long line, run: "srun --label printf '%05000d\\n' 1 | awk '{ total += length($NF) } END { print total }'"}
  - {name: unbuffered, run: "srun --unbuffered --label sh -c 'test -t 1; echo terminal $?' | cat -A"}

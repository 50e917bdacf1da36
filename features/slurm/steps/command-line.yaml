title: srun explains itself, and stops reading options at the program
scheduler: slurm
covers: [srun, srun --help, srun --usage, srun --version, srun --verbose]
pool: {like: plain}
witness: {run: srun --version | grep slurm}
observe:
  - {name: the options that it lists, run: srun $VALUE, each: [--usage, --help], names: '--[a-z][a-z-]+'}
  - {name: what it says, run: srun $VALUE, each: [--version, --nonsense true, --ex true, -n, echo -n2 --label, -- echo after]}
  - {name: verbosely, run: "srun --verbose -w n1 -t5 true 2>&1 | sed -n '/defined options/,/end of defined/p'"}
  - {name: odd arguments, run: "srun printf '<%s>' '' 'a b' '*' '$HOME' '%j' größe"}

title: srun looks for a program in the folder and on the path, and says why it cannot run one
scheduler: slurm
covers: [srun, srun --chdir]
pool: {like: plain}
steps:
  - run: |
      mkdir bin folder; program() { printf '#!/bin/sh\necho %s\n' $1 > $1; chmod $2 $1; }
      program here 755; program bin/tool 755; program both 755; program bin/both 755; program locked 644; program folder/inside 755
witness: {run: srun ./here | grep here}
observe:
  - name: the program
    run: PATH=$PATH:~/bin srun $VALUE
    sort: true
    each: [here, tool, both, "./locked", "./folder", missing, --chdir=folder ./inside, --chdir=/nowhere pwd, ""]
  - {name: tested before it is sent, run: SLURM_TEST_EXEC=1 srun missing}

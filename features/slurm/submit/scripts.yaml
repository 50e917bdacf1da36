title: sbatch refuses what is no script, and finds one by path or on its input
scheduler: slurm
covers: [sbatch]
pool: {like: plain}
steps:
  - run: |
      printf '#!/bin/sh\ntrue\n' > good; printf 'true\n' > bare; printf '#!/bin/sh\r\ntrue\r\n' > dos; printf '#!/bin/sh\n\0\n' > nul
      printf '\n#!/bin/sh\n' > late; printf '\xef\xbb\xbf#!/bin/sh\n' > bom; printf ' \n\n' > blank; touch empty; mkdir folder bin
      cp good unreadable; chmod 0 unreadable; install good bin/on-path; cp good folder/inside
      { cat good; yes '# padding' | head -c 5000000; } > huge; head -c 1000000 huge > large
witness: {run: sbatch-record good | grep JobName=good}
observe:
  - name: the script
    run: PATH=$PATH:~/bin sbatch-record $VALUE
    each: [good one --time=5, bare, dos, nul, late, bom, blank, empty, folder, unreadable, missing, on-path, -D folder inside,
      large, huge]
  - {name: on standard input, run: sbatch-record < $VALUE, each: [good, empty]}

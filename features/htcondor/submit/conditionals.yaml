title: Lines of a submit file depend on simple conditions
scheduler: htcondor
steps:
  - run: echo 'executable = /bin/true' > base.sub
witness: {run: condor_submit base.sub -dry-run base.ad -queue 1}
observe:
  - name: the text
    each:
      - a = 1\nif defined a\n+Got = 1\nelse\n+Got = 2\nendif
      - a =\nif defined a\n+Got = 1\nelse\n+Got = 2\nendif
      - if ! defined a\n+Got = 1\nendif
      - if false\n+Got = 1\nelif yes\n+Got = 2\nelse\n+Got = 3\nendif
      - if true\nif 0\n+Got = 1\nelse\n+Got = 2\nendif\nendif
      - if version >= 8.2\n+Got = 1\nendif
      - if version < 8.2.1\n+Got = 1\nendif
      - if version >= new\n+Got = 1\nendif
      - if $(unset)\n+Got = 1\nelse\n+Got = 2\nendif
      - if $(IsLinux)\n+Got = 1\nendif
      - if 2 > 1\n+Got = 1\nendif
      - if true && false\n+Got = 1\nendif
      - if perhaps\n+Got = 1\nendif
      - IF True\n+Got = 1\nENDIF
      - if false\nnot a command\nendif
      - +Got = 1\nif false\nqueue 3\nendif
      - if true
      - endif
      - if true\nelse\nelse\nendif
    run: |
      { cat base.sub; printf '%b\n' "$VALUE" queue; } > job.sub
      : > job.ad; condor_submit job.sub -dry-run job.ad && sed -n '/^Got/p' job.ad

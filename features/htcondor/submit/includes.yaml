title: A submit file includes files and the output of commands
scheduler: htcondor
steps:
  - run: |
      echo 'executable = /bin/true' > base.sub
      echo '+Got = 1' > one.inc; echo 'include : one.inc' > outer.inc; echo 'include : loop.inc' > loop.inc
      printf '+Got = 2\nqueue 2\n' > queue.inc; echo 'bad line' > bad.inc; echo 'if true' > open.inc
witness: {run: condor_submit base.sub -dry-run base.ad -queue 1}
observe:
  - name: the text
    each:
      - 'include : one.inc'
      - INCLUDE:one.inc
      - 'name = one\ninclude : $(name).inc'
      - 'include : one.inc\n+Got = $(MY.Got) + 1'
      - 'include : outer.inc'
      - 'include : loop.inc'
      - 'include : missing.inc'
      - 'include ifexist : missing.inc\n+Got = 0'
      - 'include : queue.inc'
      - 'include : bad.inc'
      - 'include : open.inc\nendif'
      - 'include : cat one.inc |'
      - 'include command : cat one.inc'
      - 'include : false |'
      - 'include : ./missing.sh |'
      - 'include command into cached.inc : cat one.inc'
      - 'include :'
      - include one.inc
    run: |
      { cat base.sub; printf '%b\n' "$VALUE" queue; } > job.sub
      : > job.ad; condor_submit job.sub -dry-run job.ad && sed -n '/^Got/p' job.ad

# The common pool. It has no settings of its own, so that every setting of a site shows in it.
workers: 3
with: [accounting, shared-home]
users: [bob]
gpus: 2
files:
  all:
    /usr/local/bin/sbatch-record: |
      #!/bin/bash
      # Takes sbatch's arguments, and submits a job that is not to start for years. Unlike a held one, it is checked against the
      # nodes. Prints its record with a field on each line, but for those that follow from the moment.
      id=$(sbatch --parsable --begin=2036-01-01 "$@") || exit
      scontrol show job "${id%;*}" | sed -E "/^ *SubmitLine=/d; s/${id%;*}/ID/g; s/^ +//; s/ +$//; s/ ([A-Z][A-Za-z_:/]*=)/\n\1/g" |
        grep -P '^(?!(SubmitTime|AccrueTime|LastSchedEval|Scheduler|Priority|AllocNode:Sid|SLUID)=|Reason=(?!JobHeld)).'
      exit 0
    /usr/local/bin/await-jobs: |
      #!/bin/bash
      # Returns once the caller has no job in the queue. Arguments go to squeue, to narrow that down.
      while left=$(squeue --me --all --noheader --format=%i "$@") || exit; [ -n "$left" ]; do sleep 0.4; done
    /usr/local/bin/await-files: |
      #!/bin/bash
      # Returns once these files exist. A job that waits for one runs for exactly as long as a scenario needs it.
      for file; do until [ -e "$file" ]; do sleep 0.2; done; done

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
      # nodes. Prints the fields in which its record differs from that of a job without options.
      fields() {
        scontrol show job "$1" | sed -E "/^ *SubmitLine=/d; s/$1/ID/g; s/^ +//; s/ +$//; s/ ([A-Z][A-Za-z_:/]*=)/\n\1/g" |
          grep -P '^(?!(SubmitTime|AccrueTime|LastSchedEval|Scheduler|Priority|AllocNode:Sid|SLUID)=|Reason=(?!JobHeld)).'
      }
      later=(sbatch --parsable --begin=2036-01-01)
      [ -s ~/.plain-record ] || fields "$(cd && env -i PATH="$PATH" "${later[@]}" --wrap true)" > ~/.plain-record
      id=$("${later[@]}" "$@") || exit
      fields "${id%;*}" | grep -vxFf ~/.plain-record
      exit 0
    /usr/local/bin/await-jobs: |
      #!/bin/bash
      # Returns once the caller has no job in the queue. Arguments go to squeue, to narrow that down.
      while left=$(squeue --me --all --noheader --format=%i "$@") || exit; [ -n "$left" ]; do sleep 0.4; done
    /usr/local/bin/await-files: |
      #!/bin/bash
      # Returns once these files exist. A job that waits for one runs for exactly as long as a scenario needs it.
      for file; do until [ -e "$file" ]; do sleep 0.2; done; done

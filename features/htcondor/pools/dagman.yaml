# DAGMan looks at its log each second, and /opt/dag has the parts from which the scenarios build their DAGs.
single_node: true
config:
  all: |
    DAGMAN_USER_LOG_SCAN_INTERVAL = 1
    DAGMAN_QUEUE_UPDATE_INTERVAL = 1
files:
  all:
    /opt/dag/note: |
      #!/bin/sh
      # note STATUS WORDS...: adds the words to the file `trace`, and exits with that status. It serves as a job or a script.
      status=$1
      shift
      echo "$*" >> trace
      exit "$status"
    /opt/dag/note.sub: |
      universe = scheduler
      executable = /opt/dag/note
      arguments = $(status:0) $(JOB) $(words:)
      queue $(copies:1)
    /opt/dag/parse: |
      #!/bin/bash
      # Has DAGMan parse a DAG of the nodes A and B and these further lines, in which \n is a line break. Nothing is run.
      printf 'JOB A /opt/dag/note.sub\nJOB B /opt/dag/note.sub\n%b\n' "$1" > parsed.dag
      rm -f parsed.out
      _CONDOR_DAGMAN_LOG=parsed.out condor_dagman -p 0 -f -l . -Lockfile parsed.lock -Dag parsed.dag -Dot \
          -CsdVersion "$(condor_version | head -1)" > /dev/null
      status=$?
      sed -En '/Parsing parsed.dag/,/Writing .dot|DAG status|Removing any|EXITING/p' parsed.out | sed -E '1d; $d; s/^\S+ \S+ //' |
          sed -En 's/^Dag contains ([0-9]+) total.*/Nodes = \1/p; t; /Adjusting edges|Queue manager|no DOT filename|ClassAd update/!w /dev/stderr'
      exit $status
    /opt/dag/outcome: |
      #!/bin/bash
      # Prints how the last run of a DAG ended, and what its rescue files say.
      sed -n 's/.*(return value \(.*\))/DagExit = \1/p' "$1.dagman.log" | tail -1
      sed -n 's/.* DAG status: /DagStatus = /p' "$1.dagman.out" | tail -1
      grep -A2 ' Done  *Pre ' "$1.dagman.out" | tail -3 |
          awk 'NR == 1 { split($0, name) } NR == 3 { for (i = 3; i <= NF; i++) print "Nodes" name[i], "=", $i }'
      grep -sHv -e '^#' -e '^$' "$1".rescue*
      exit 0

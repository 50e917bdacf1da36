title: A provisioner runs before the other nodes, and a service is removed after them
scheduler: htcondor
covers: [DAG PROVISIONER, DAG SERVICE, condor_q, condor_history]
pool: {like: dagman}
steps:
  - run: |
      cat > provide <<'END'
      #!/bin/sh
      echo provisioner >> trace
      condor_qedit "$1" ProvisionerState 2
      until grep -qx A trace; do sleep 0.5; done
      END
      chmod +x provide
      cat > provide.sub <<'END'
      universe = scheduler
      executable = provide
      arguments = $(Cluster)
      queue
      END
      cat > service.sub <<'END'
      universe = scheduler
      executable = /bin/sleep
      arguments = 600
      queue
      END
  - submit: my.dag
    text: |
      PROVISIONER P provide.sub
      SERVICE S service.sub
      JOB A /opt/dag/note.sub
      JOB B /opt/dag/note.sub
      PARENT A CHILD B
witness: {log: my.dag.dagman.log, matches: 'Job terminated\.', timeout: 60}
observe:
  - name: the outcome
    run: /opt/dag/outcome my.dag
  - name: the order
    run: cat trace
  - name: the service
    run: |
      while condor_q alice -af ProcId | grep -q .; do sleep 0.3; done
      condor_history alice -constraint 'DAGNodeName == "S"' -af:ln JobStatus RemoveReason

title: Nodes are declared, and wrong declarations are refused
scheduler: htcondor
covers: [DAG JOB, DAG FINAL, DAG SERVICE, DAG PROVISIONER, DAG SUBDAG, DAG SUBMIT-DESCRIPTION, condor_dagman]
pool: {like: dagman}
steps:
  - run: mkdir sub
witness:
  run: /opt/dag/parse '' | grep 'Nodes = 2'
observe:
  - name: JOB
    each: [
      job C c.sub dir sub noop done, JOB C c.sub DONE NOOP, JOB C, JOB A again.sub, JOB a c.sub, JOB PARENT c.sub,
      JOB ALL_NODES c.sub, JOB C+D c.sub, JOB C.D c.sub, JOB C c.sub DIR, JOB C c.sub extra, 'JOB C \\\n c.sub',
      'JOB C c.sub # note', 'JOB C {\nexecutable = /bin/true', NOSUCH A,
    ]
    run: /opt/dag/parse "$VALUE"
  - name: special nodes
    each: [
      FINAL F f.sub NOOP, 'FINAL F f.sub\nFINAL G g.sub', FINAL F f.sub DONE, 'SERVICE S s.sub\nSERVICE T s.sub',
      'PROVISIONER P p.sub\nPROVISIONER Q p.sub', SUBDAG EXTERNAL S s.dag DIR sub NOOP, SUBDAG S s.dag, SUBMIT-DESCRIPTION d,
      'SUBMIT-DESCRIPTION d {\nx = 1\n}\nSUBMIT-DESCRIPTION d {\nx = 2\n}',
    ]
    run: /opt/dag/parse "$VALUE"

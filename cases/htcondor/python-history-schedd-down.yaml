title: htcondor2's Schedd.history() segfaults when the schedd is down
description: |
  A failed connection raises an exception only if it came with no message. Otherwise the query is sent on a null socket, and
  the interpreter dies.
scheduler: htcondor
references: [https://opensciencegrid.atlassian.net/browse/HTCONDOR-3314]
affected: [">=23.9.6,<24.0.14", ">=24.1,<24.12.14", ">=25,<25.0.3", ">=25.1,<25.3.1"]
unknown: [">=23.4.0,<23.9.6"]
requires: ">=23.4.0"
fixed_in: [24.0.14, 24.12.14, 25.0.3, 25.3.1]
tested_on: {23.9.6: reproduced, 25.14.1: clean}
pool:
  single_node: true
  workers: 0
  files:
    submit:
      /home/alice/history.py: |
        import os, time
        import htcondor2

        schedd = htcondor2.Schedd()
        print("located", flush=True)
        while not os.path.exists("stopped"):
            time.sleep(0.1)
        try:
            schedd.history("true", ["ClusterId"])
        except Exception as error:
            print("raised", type(error).__name__)
steps:
  - run: (python3 history.py; echo "status $?") > history.log 2>&1 &
  - wait: {log: history.log, matches: ^located$}
  - {stop: schedd, fast: true}
  - run: touch stopped
witness:
  - {log: history.log, matches: '^raised HTCondorException$|^status 139$', timeout: 30}
settle: 1
failure: {kind: tool, program: python, signal: 11, frames: [Stream::get_peer_version, _putClassAd]}

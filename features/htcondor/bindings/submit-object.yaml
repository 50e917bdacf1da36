title: A Submit object holds, expands and prints a description
scheduler: htcondor
witness:
  run: python3 -c 'import htcondor2; htcondor2.Submit()'
observe:
  - name: use
    each:
      - print(s, sorted(s), s["ARGUMENTS"], s.expand("arguments"), s["MY.Size"])
      - print(s.getQArgs(), list(s.itemdata()))
      - s.setQArgs("2 x in (p, q)"); print(list(s.itemdata()))
      - 'del s["word"]; s.update({"request_cpus": "2"}); print(s)'
      - 'print(h.Submit({"request_cpus": 2, "hold": True}))'
      - s["nosuch"]
      - h.Submit("no equals sign")
    run: |
      python3 -c "import htcondor2 as h
      s = h.Submit('executable = /bin/echo\nword = hi\narguments = \$(word) \$(Missing:x)\n+Size = 1\nqueue a, b from (\n1, 2\n3, 4\n)')
      $VALUE" 2>&1 | grep -vE '^(Traceback|  )'; exit ${PIPESTATUS[0]}

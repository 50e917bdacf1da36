title: Parts of a config file depend on a condition
scheduler: htcondor
covers: [condor_config_val]
witness:
  run: echo 'A = 1' > probe && condor_config_val -root-config probe A | grep -x 1
observe:
  - name: condition
    each: [
      'true', 'no', '0', '2.5', $(B), $(EMPTY), '! $(B)', defined B, defined EMPTY, '! defined NOSUCH', defined $(B),
      'defined use ROLE:Submit', version >= 8.1.6, version < 9.0.0, version != 8.2, version > 9, version > x, $(B) == 1,
      $(B) > 0 && true, maybe,
    ]
    run: >-
      printf 'B = 1\nEMPTY =\nif %s\nA = then\nelse\nA = else\nendif\n' "$VALUE" > config && condor_config_val -root-config
      config A
  - name: structure
    each: [
      'if false\nA = 1\nelif true\nA = 2\nelif true\nA = 3\nendif', 'if true\nif false\nA = 1\nelse\nA = 2\nendif\nendif',
      'if true\nA = 1', 'A = 1\nendif', 'if true\nelse\nelse\nendif', 'A = 1\nwarning : careful $(A)',
      'A = 1\nerror : stop $(A)', 'A = 1\nif false\nerror : stop\nendif',
    ]
    run: printf '%b\n' "$VALUE" > config && condor_config_val -root-config config A

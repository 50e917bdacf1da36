title: Macros refer to each other and to themselves
scheduler: htcondor
covers: [condor_config_val]
witness:
  run: echo 'A = 1' > probe && condor_config_val -root-config probe A | grep -x 1
observe:
  - name: macro
    each: [
      'A = $(B)\nB = late', 'A = 1\nA = $(A) 2\nA = $(a) 3', 'A = $(A:first) second', 'A = $(NOSUCH:fallback)',
      'B =\nA = x$(B:fallback)', 'A = $(X:$(Y:deep))', 'N = B\nB = indirect\nA = $($(N))', A = $(DOLLAR)(B), A = $$(Memory),
      A = $(open, A =, a=lower, 'A = x # no comment', A = = 1, 'A = "quoted"', 'A : colon', A, = 1, A B = 1,
      '[section]\nA = 1', 'A = crlf\r', A = $(SUBSYSTEM) $(USERNAME),
    ]
    run: printf '%b\n' "$VALUE" > config && condor_config_val -root-config config A

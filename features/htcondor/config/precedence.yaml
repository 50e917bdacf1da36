title: A daemon's own value, the user's file and the environment override a setting
scheduler: htcondor
covers: [condor_config_val]
steps:
  - run: >-
      mkdir -p .condor && printf 'A = plain\nSCHEDD.A = schedd $(A)\nSECOND.A = second\nSCHEDD.SECOND.A = both\nTOOL.B =
      tool\nB = plain\n' > .condor/user_config
witness:
  run: condor_config_val CONDOR_HOST
observe:
  - name: prefix
    each: [
      A, B, -subsystem SCHEDD A, -subsystem STARTD A, -local-name SECOND A, -subsystem SCHEDD -local-name SECOND A, SCHEDD.A,
      STARTD.A, -schedd A,
    ]
    run: condor_config_val $VALUE
  - name: environment
    each: [
      _CONDOR_A=upper, _condor_a=lower, _CONDOR_A=, _CONDOR_A=$(B) more, _CONDOR_TOOL.A=prefixed, CONDOR_CONFIG=ONLY_ENV,
      CONDOR_CONFIG=/nosuch,
    ]
    run: env "$VALUE" condor_config_val -verbose A

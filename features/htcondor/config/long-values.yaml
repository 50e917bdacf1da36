title: A value can take several lines
scheduler: htcondor
covers: [condor_config_val]
witness:
  run: echo 'A = 1' > probe && condor_config_val -root-config probe A | grep -x 1
observe:
  - name: lines
    each: [
      'A = one \\\n  two', 'A = one \\\n# comment\n two', 'A = one \\\n# comment \\\n two', '# comment \\\nA = after',
      'A = one \\ \nB = two', 'A = last \\', 'A = one \\\n\nB = 2', 'A @=end\n one\n  two\n@end',
      'A @=end\n# kept?\nx \\\ny\n@end', 'A @=end\n@end', 'A @=end\nnever closed', 'B = b\nA @=x\n$(B)\n@y\n@x',
      'A = 1\nA @=end\n$(A)\n2\n@end', 'if false\nA @=end\nendif\n@end\nendif\nA = skipped',
    ]
    run: printf '%b\n' "$VALUE" > config && condor_config_val -root-config config A

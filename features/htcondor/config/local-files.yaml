title: Local config files and folders are read in order, but for backups
scheduler: htcondor
covers: [condor_config_val]
steps:
  - run: >-
      mkdir one two && for f in one/{10-a,9-b,B,a,.hidden,x~,x.bak,x.rpmsave,x.rpmnew,x.dpkg-old,x.swp,#x#} two/00 first
      second; do echo "A = \$(A) $f" > "$f"; done
witness:
  run: echo 'A = 1' > probe && condor_config_val -root-config probe A | grep -x 1
observe:
  - name: files
    each: [
      LOCAL_CONFIG_FILE =, LOCAL_CONFIG_FILE = first, 'LOCAL_CONFIG_FILE = second, first', LOCAL_CONFIG_FILE = first first,
      LOCAL_CONFIG_FILE = nosuch, 'LOCAL_CONFIG_FILE = nosuch first\nREQUIRE_LOCAL_CONFIG_FILE = false',
    ]
    run: printf 'A = root\n%b\n' "$VALUE" > config && CONDOR_CONFIG=$PWD/config condor_config_val A
  - name: folders
    each: [
      LOCAL_CONFIG_DIR =, LOCAL_CONFIG_DIR = one, 'LOCAL_CONFIG_DIR = two, one', LOCAL_CONFIG_DIR = two two,
      LOCAL_CONFIG_DIR = nosuch, 'LOCAL_CONFIG_DIR = two\nLOCAL_CONFIG_FILE = first',
      'LOCAL_CONFIG_DIR = one\nLOCAL_CONFIG_DIR_EXCLUDE_REGEXP = ^[^0-9]',
      'LOCAL_CONFIG_DIR = one\nLOCAL_CONFIG_DIR_EXCLUDE_REGEXP = (',
    ]
    run: printf 'A = root\n%b\n' "$VALUE" > config && CONDOR_CONFIG=$PWD/config condor_config_val A

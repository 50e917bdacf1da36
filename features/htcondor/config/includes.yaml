title: A config file includes other files and the output of commands
scheduler: htcondor
covers: [condor_config_val]
steps:
  - run: echo 'A = $(A) included' > part && printf '#!/bin/sh\necho "A = made $1"\nexit ${2:-0}\n' > make && chmod +x make
witness:
  run: echo 'A = 1' > probe && condor_config_val -root-config probe A | grep -x 1
observe:
  - name: include
    each: [
      'include : part', 'include : part\ninclude : part', 'F = part\ninclude : $(F)', 'include : nosuch',
      'include ifexist : nosuch', include part, 'include :', 'include : config', 'include command : ./make one',
      'include : ./make two |', 'include command : ./make three 1', 'include command into cache : ./make four',
      'include command into cache : ./make five',
    ]
    run: printf 'A = own\n%b\n' "$VALUE" > config && condor_config_val -root-config config -verbose A

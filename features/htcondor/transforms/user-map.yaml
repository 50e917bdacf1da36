title: A transform looks a name up in a map
scheduler: htcondor
covers: [userMap(), condor_q]
pool: {like: access-point}
steps:
  - run: printf 'executable = /bin/true\ntransfer_executable = false\nhold = true\n' > job.sub
witness:
  run: condor_submit job.sub -queue 1
observe:
  - name: person and wish
    each: [
      '"ann" "chemistry"', '"ann" "CHEMISTRY"', '"ann" "art"', '"ann" undefined', '"ANN" "physics"', '"guest7" ""',
      '"ben" "physics"', '5 "physics"',
    ]
    run: |
      set -- $VALUE; id=$(condor_submit -terse job.sub 'My.Rule="map"' "My.Person=$1" "My.Wish=$2" -queue 1) || exit
      condor_q ${id%% *} -af:lrn All Chosen OrElse NoMap

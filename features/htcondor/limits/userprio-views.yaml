title: condor_userprio shows priorities, usage and groups in each of its tables
scheduler: htcondor
covers: [condor_userprio]
steps:
  - run: |
      record() {
          printf "Name$1 = \"$2\"\nIsAccountingGroup$1 = $3\nAccountingGroup$1 = \"$4\"\nPriority$1 = $5\nPriorityFactor$1 = 100.0\n"
          printf "ResourcesUsed$1 = $1\nWeightedResourcesUsed$1 = $1.0\nWeightedAccumulatedUsage$1 = $1e4\nCeiling$1 = -1\n"
          printf "BeginUsageTime$1 = 1000000000\nLastUsageTime$1 = 1000086400\nConfigQuota$1 = 4\nEffectiveQuota$1 = 4\n"
      }
      { printf 'LastUpdate = 1000090000\nNumSubmittors = 3\n'
        record 1 physics true physics 50.0; record 2 physics.ann@batchlab false physics 900.0; record 3 ben@batchlab false '<none>' 70.5
      } > saved
witness:
  run: condor_userprio -inputfile saved -allusers | grep ben
observe:
  - name: view
    each: [
      -allusers, -allusers -all, -allusers -priority, -allusers -usage, -allusers -quotas, -allusers -flat,
      -allusers -grouporder, -allusers -grouprollup, '-allusers ben@batchlab', -activefrom 9 1 2001, -activefrom 1 1 2002,
    ]
    run: condor_userprio -inputfile saved $VALUE
    keep: [times]

title: condor_advertise puts ads into the collector and takes them out
scheduler: htcondor
covers: [condor_status, condor_advertise]
sharing: busy
steps:
  - run: printf 'MyType = "Generic"\nName = "alice-%s"\nSize = %s\n\n' one 1 two 2 > ads
  - run: condor_advertise -multiple UPDATE_AD_GENERIC ~alice/ads
    user: root
witness:
  run: condor_status -generic -af Name | grep alice-two
observe:
  - name: the ad
    run: condor_status -any -constraint 'Name == "alice-one"' -long
  - name: by a user
    run: condor_advertise UPDATE_STARTD_AD ads > /dev/null 2>&1; condor_status -af Name | grep -c alice
  - name: an update replaces it
    run: |
      printf 'MyType = "Generic"\nName = "alice-one"\nOther = 1\n' | condor_advertise -tcp UPDATE_AD_GENERIC
      until condor_status -generic -constraint 'Name == "alice-one" && Other == 1' -af:l Size Other | grep .; do sleep 0.2; done
    user: root
  - name: taken out
    each: [alice-one, alice-two]
    run: |
      printf 'MyType = "Query"\nTargetType = "Generic"\nName = "%s"\n' $VALUE | condor_advertise INVALIDATE_ADS_GENERIC
      while condor_status -generic -af Name | grep -qx $VALUE; do sleep 0.2; done
    user: root
    timeout: 10
  - name: mistake
    each: [NOSUCH ads, UPDATE_AD_GENERIC nosuch, UPDATE_AD_GENERIC /dev/null, UPDATE_AD_GENERIC job.sub extra]
    run: set -o pipefail; condor_advertise $VALUE 2>&1 | sed -n 1,2p

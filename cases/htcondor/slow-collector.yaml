title: The schedd sorts 1,400 dedicated slots after a stalled collector query
description: |
  An 8.2.2 schedd died in the ClassAd cache, under sortResources, right after a query for 1,435 dedicated slots had taken 388 s.
  The likely cause is parallel-reconnect-freed, which needs neither many slots nor a slow query. This case does not trigger that
  bug, even on a build of 8.2.2 from source. It recreates the report's setting, with as many ads and a collector that stalls for
  half a minute, and checks that the schedd and its running parallel job come through.
  The 1,440 extra slots are copies of a real slot's ad, with no startd behind them.
scheduler: htcondor
references:
  - "htcondor-users list, September 2014: schedd crash on 8.2.2 after a slow query for dedicated resources"
affected: []
unknown: ["<8.3"]
tested_on: {8.2.2: clean, 23.9.6: clean, 25.14.1: clean}
pool:
  clock: 5
  single_node: true
  config:
    submit: |
      QUERY_TIMEOUT = 400
      # The query must be the only thing that waits on the collector, or another call would sit out the stall.
      NEGOTIATOR_HOST = $(CONDOR_HOST):9
      SCHEDD_INTERVAL = 5
    worker: |
      SLOT_TYPE_1 = cpus=2
      SLOT_TYPE_1_PARTITIONABLE = false
      NUM_SLOTS_TYPE_1 = 2
  files:
    worker:
      /run/utmp: ""  # without it, 8.2.2's startd exits
    manager:
      /usr/local/bin/advertise-slots: |
        #!/bin/bash
        ad=$(condor_status -long -constraint 'SlotID == 1' | grep -vE '^(Name|Machine|Start|Requirements|UpdateSequenceNumber|$)( |$)')
        for number in $(seq "$1"); do
          printf '%s\nName = "slot1@copy%d"\nMachine = "copy%d"\nStart = false\nRequirements = false\n\n' \
            "$ad" "$number" "$number"
        done | condor_advertise -tcp -multiple UPDATE_STARTD_AD > /dev/null
steps:
  # The report's crash is where the ad of a claimed slot is replaced, so a parallel job must hold one.
  - submit: job.sub.j2
    vars: {nodes: 1, arguments: 6000}
  - wait: {log: job.log, matches: executing on host}
  - stop: negotiator
    fast: true
  - run: advertise-slots 1440
    node: manager
    user: root
    timeout: 180
  # It can never start, so the schedd keeps asking the collector for machines.
  - submit: job.sub.j2
    vars: {nodes: 2000}
  - wait: {log: SchedLog, matches: 'Found 14\d\d potential dedicated resources', timeout: 120}
  - pause: collector
  - sleep: 35
  - resume: collector
  - start: negotiator  # 8.2.2 cannot be asked whether it was switched off
witness:
  - {log: SchedLog, matches: 'Found 14\d\d potential dedicated resources in ([2-9]\d|\d{3,}) seconds'}
  - {run: "condor_q 1.0 -af JobStatus NumShadowStarts | grep -x '2 1'"}
failure:
  daemon: schedd
  kind: signal
  frames: ["classad::CacheEntry::~CacheEntry", "DedicatedScheduler::sortResources"]

title: condor_rooster dies sorting many slots by a rank that is not constant
description: |
  The rank is evaluated anew in every comparison, so the sort has no consistent order and runs off its array. The code is
  as old as the rooster, but whether an older build crashes on it depends on its C++ library.
scheduler: htcondor
references: [https://opensciencegrid.atlassian.net/browse/HTCONDOR-3436]
affected: [">=23.9.6,<24.0.16", ">=24.1,<24.12.16", ">=25,<25.0.6", ">=25.1,<25.6.1"]
unknown: [">=7.5.3,<23.9.6"]
requires: ">=7.5.3"
fixed_in: [24.0.16, 24.12.16, 25.0.6, 25.6.1]
tested_on: {23.9.6: reproduced, 25.14.1: clean}
preconditions:
  - {says: the rooster's rank is not constant, setting: ROOSTER_UNHIBERNATE_RANK, matches: '(?i)random|time'}
pool:
  single_node: true
  clock: 2
  config:
    manager: |
      DAEMON_LIST = $(DAEMON_LIST) ROOSTER
      ROOSTER_INTERVAL = 1
      ROOSTER_UNHIBERNATE = true
      ROOSTER_UNHIBERNATE_RANK = random(1000)
      ROOSTER_WAKEUP_CMD = "/bin/true"
      ROOSTER_DEBUG = D_FULLDEBUG
    worker: |
      NUM_CPUS = 100
      MEMORY = 102400
      SLOT_TYPE_1 = cpus=1
      SLOT_TYPE_1_PARTITIONABLE = false
      NUM_SLOTS_TYPE_1 = 100
witness:
  - {log: RoosterLog, matches: Got 100 startd ads, count: 8, timeout: 90}
failure:
  daemon: rooster
  signal: 11
  frames: ["Rooster::poll"]

title: The negotiator dies when a job matches an execution point that has really suspended
description: |
  This is offline-ep with a virtual machine. HTCondor's own condor_power_state suspends it to RAM, it is silent on the
  network, and on a healthy release condor_rooster's wake-on-LAN packet wakes it to run the job. The crash is in the
  negotiator, and was seen with offline-ep's harmless plugin; this variant has not been run on an affected release.
scheduler: htcondor
variant_of: offline-ep
references:
  - https://opensciencegrid.atlassian.net/browse/HTCONDOR-2819
affected: [">=23.10.1,<24.0.4", ">=24.1.1,<24.4"]
fixed_in: [24.0.4, 24.4.0]
tested_on: {23.9.6: clean}
preconditions:
  - {says: execution points hibernate, setting: HIBERNATE, matches: '(?i)^(?!"?(none|0|false)"?$)'}
  - {says: execution points hibernate, setting: HIBERNATE_CHECK_INTERVAL, matches: '[1-9]'}
releases: ["debian:trixie"]
pool:
  workers: 1
  vm: worker
  config:
    manager: |
      DAEMON_LIST = $(DAEMON_LIST), ROOSTER
      ROOSTER_INTERVAL = 2
      COLLECTOR_PERSISTENT_AD_LOG = $(SPOOL)/offline_ads.log
      NEGOTIATOR_DEBUG = D_FULLDEBUG
    worker: |
      # A virtio card does not tell ethtool that it can wake its machine.
      HIBERNATION_OVERRIDE_WOL = true
      HIBERNATE_CHECK_INTERVAL = 20
      HIBERNATE = ifThenElse(State == "Unclaimed", "RAM", "NONE")
steps:
  - wait: {log: power.log, matches: "asleep: "}
  - wait: {run: condor_status -constraint Offline -af Name | grep .}
  - submit: job.sub.j2
    vars: {arguments: 1}
witness:
  - {log: NegotiatorLog, matches: 'Successfully matched with .*\(offline\)'}
  - {log: power.log, matches: woken by a wake-on-LAN packet}
  - {log: job.log, matches: Normal termination}
failure:
  daemon: negotiator
  signal: 11
  frames: ["DCCollector::DCCollector", "Matchmaker::RegisterAttemptedOfflineMatch"]

title: The negotiator dies when a job matches a hibernating execution point
description: |
  An idle startd hibernates, and the collector keeps its ad as offline. Matching a job to that ad crashes the
  negotiator, and does so again after each restart. The lab's hibernation plugin suspends nothing: it waits for the
  wake-on-LAN packet that condor_rooster sends on a healthy release.
scheduler: htcondor
references:
  - "htcondor-users list, January 2025: negotiator crashes on 24.0.2 once an execution point is offline"
  - https://opensciencegrid.atlassian.net/browse/HTCONDOR-2819
affected: [">=23.10.1,<24.0.4", ">=24.1.1,<24.4"]
fixed_in: [24.0.4, 24.4.0]
tested_on: {23.9.6: clean, 24.0.2: reproduced, 25.14.1: clean}
preconditions:
  - {says: execution points hibernate, setting: HIBERNATE, matches: '(?i)^(?!"?(none|0|false)"?$)'}
  - {says: execution points hibernate, setting: HIBERNATE_CHECK_INTERVAL, matches: '[1-9]'}
releases: [24.0.2, "debian:trixie"]
pool:
  clock: 5
  workers: 1
  config:
    manager: |
      DAEMON_LIST = $(DAEMON_LIST), ROOSTER
      ROOSTER_INTERVAL = 2
      # Without this the ad never becomes offline, and nothing is tested.
      COLLECTOR_PERSISTENT_AD_LOG = $(SPOOL)/offline_ads.log
      NEGOTIATOR_DEBUG = D_FULLDEBUG
    worker: |
      HIBERNATION_OVERRIDE_WOL = true
      HIBERNATE_CHECK_INTERVAL = 5
      HIBERNATE = ifThenElse(State == "Unclaimed" && time() - EnteredCurrentState > 4, "RAM", "NONE")
steps:
  - wait: {run: condor_status -constraint Offline -af Name | grep .}
  - submit: job.sub.j2
    vars: {arguments: 1}
witness:
  - {log: NegotiatorLog, matches: 'Successfully matched with .*\(offline\)'}
  - {log: RoosterLog, matches: Sending wakeup call}
failure:
  daemon: negotiator
  signal: 11
  frames: ["DCCollector::DCCollector", "Matchmaker::RegisterAttemptedOfflineMatch"]
crash_loop: 3
workaround:
  summary: Set HIBERNATE = "NONE" on the execution points
  config:
    worker: |
      HIBERNATE = "NONE"
  steps:
    # Long enough that it would have gone to sleep.
    - wait: {run: "condor_status -constraint 'MyCurrentTime - EnteredCurrentState > 15' -af Name | grep ."}
    - submit: job.sub.j2
      vars: {arguments: 1}
  witness:
    - {log: job.log, matches: Normal termination}

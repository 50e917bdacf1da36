title: The schedd uses a freed match record after it fails to reconnect a parallel job
description: |
  A restarted schedd tries every 60 s to reconnect a parallel job that has lost a slot, and each time records the job's old
  claims on the other slots. One of those has been claimed anew meanwhile, so its name now has two records. When the new claim
  is released, the schedd frees that record but takes the other out of its table of names. sortResources then deletes the freed
  record's ad. Without valgrind that seldom ends in a crash.
  The 8.2.2 schedd of slow-collector's report died where sortResources deletes an ad. Its innermost frames, in the ClassAd
  cache, never appeared in the lab, so that it had this cause is an inference.
  No release gets through these steps: since 8.7.7 the second record fails an assertion, which is parallel-reconnect-assert.
scheduler: htcondor
references:
  - "htcondor-users list, September 2014: schedd crash on 8.2.2 after a slow query for dedicated resources"
  - "https://github.com/htcondor/htcondor/commit/964c1caf11 (ticket 6537, which forbade two records of one name)"
affected: [">=8.2.2,<8.7.7"]
unknown: ["<8.2.2"]
requires: "<8.7.7"
tested_on: {8.2.2: reproduced, 8.7.6: reproduced}
preconditions:
  - {says: execution points take parallel jobs, setting: DedicatedScheduler}
pool:
  single_node: true
  memcheck: schedd
  config:
    submit: |
      # An 8.2.2 schedd that asks the negotiator to reschedule, just as that one waits for it, stalls until a timeout.
      SCHEDD.NEGOTIATOR_HOST = $(CONDOR_HOST):9
    worker: |
      # Not of type 1, which the dedicated scheduler of 8.7.6 takes for partitionable.
      NUM_SLOTS_TYPE_1 = 0
      SLOT_TYPE_2 = cpus=1
      NUM_SLOTS_TYPE_2 = 3
  files:
    worker:
      /run/utmp: ""  # without it, 8.2.2's startd exits
steps:
  # The slot that goes missing must be the job's last, or the schedd reconnects to those after it and tries no more.
  - submit: job.sub.j2
    vars: {nodes: 3, arguments: 6000, extra: {rank: SlotID < 3}}
  - wait: {log: job.log, matches: Node \d executing on host, count: 3}
  - run: condor_q 1.0 -af RemoteHosts | grep ',slot3@[^,]*$'
  - stop: schedd
    fast: true
  - stop: startd
    fast: true
  - wait: {run: 'ads=$(condor_status -af Name) && [ -z "$ads" ]'}
  - reconfigure: NUM_SLOTS_TYPE_2 = 2
    node: worker
  - start: schedd
  - wait: {log: SchedLog, matches: "couldn't find machine slot3@"}
  - start: startd
  - submit: job.sub.j2
    vars: {nodes: 1, arguments: 6000}
  - wait: {log: job.log, matches: '\(002\..*Node 0 executing on host'}
  # The new claim must be recorded before the old one is.
  - run: '[ "$(grep -c "found machine slot" "$(condor_config_val SCHEDD_LOG)")" = 0 ]'
  # It can never start, so the schedd keeps sorting its machines.
  - submit: job.sub.j2
    vars: {nodes: 2000}
  - wait: {log: SchedLog, matches: found machine slot, timeout: 120}
  - run: condor_rm 2
  - wait: {run: "condor_status -af State Activity | grep -x 'Claimed Idle'"}
  - run: condor_vacate
    node: worker
    user: root
witness:
  - {log: SchedLog, matches: Got RELEASE_CLAIM}
settle: 15
failure:
  - {daemon: schedd, kind: memory, frames: ["DedicatedScheduler::sortResources"]}
  - {daemon: schedd, kind: signal, frames: ["DedicatedScheduler::sortResources"]}
  # Under valgrind the freed ad's destructor is a jump to nowhere, and the crash that follows has no stack.
  - {daemon: schedd, kind: memory, message: Jump to the invalid address, frames: ["DedicatedScheduler::handleDedicatedJobs"]}
  - {daemon: schedd, signal: 11, after: "couldn't find machine slot3@(ap|ep1) "}

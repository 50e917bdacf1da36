title: A device that is listed twice, to be shared by two jobs, is offered only once
description: |
  The startd reads the identifiers of a machine resource into a set, which drops the repeats. That undoes the sharing of
  GPUs by condor_gpu_discovery -repeat or -divide too.
scheduler: htcondor
tags: [startd, wrong-result]
references: [https://opensciencegrid.atlassian.net/browse/HTCONDOR-2678]
affected: [">=23.8.1,<24.0.1"]
fixed_in: [24.0.1, 24.1.1]
tested_on: {23.9.6: reproduced, 25.14.1: clean}
only_when: a machine resource lists a device more than once, as condor_gpu_discovery -repeat and -divide do
pool:
  single_node: true
  workers: 1
  config:
    worker: MACHINE_RESOURCE_Cards = card0, card0, card1, card1
witness:
  - {run: "condor_status -af AssignedCards | grep 'card0.*card1'", timeout: 20}
checks:
  - {name: four shares are offered, run: condor_status -af TotalCards, matches: '^4(\.0)?$', once: true}
settle: 1
failure: {kind: check, check: four shares are offered}

title: The startd hangs at start-up if its test of the VM universe never returns
description: |
  The startd runs the VM GAHP once to learn what the hypervisor offers, and reads its answer with no time limit. A script
  that never answers stands in for a GAHP that waits on libvirtd. The fix was taken out of 23.0 again before any release had it.
scheduler: htcondor
references: [https://opensciencegrid.atlassian.net/browse/HTCONDOR-2644]
affected: [">=23.9.6,<23.10.18"]
unknown: ["<23.9.6"]
fixed_in: [23.10.18, 24.0.1, 24.1.1]
tested_on: {23.9.6: reproduced, 25.14.1: clean}
preconditions:
  - {says: execution points run virtual machines, setting: VM_TYPE}
only_when: the hypervisor does not answer as the startd starts
pool:
  single_node: true
  clock: 10
  workers: 1
  files:
    worker:
      /usr/local/bin/silent-gahp: |
        #!/bin/sh
        touch /tmp/gahp-started
        exec sleep 777
steps:
  - run: printf '%s\n' VM_TYPE=kvm VM_MEMORY=512 VM_GAHP_SERVER=/usr/local/bin/silent-gahp > /etc/condor/config.d/99-vm
    node: worker
    user: root
  - run: condor_restart -fast -startd
    node: worker
    user: root
witness:
  - {run: test -e /tmp/gahp-started, node: worker, timeout: 20}
settle: 1
failure:
  daemon: startd
  kind: hang
  after: VM universe will be tested

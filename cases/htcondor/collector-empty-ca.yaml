title: The collector dies at start-up if its CA file is empty
description: |
  With no host certificate the collector makes one, and signs it with a CA certificate that it failed to read. It does
  so again after every restart.
scheduler: htcondor
references: [https://opensciencegrid.atlassian.net/browse/HTCONDOR-3832]
affected: [">=23.9.6,<25.13.2"]
unknown: ["<23.9.6"]
requires: [">=10"]
fixed_in: [25.13.2]
tested_on: {23.9.6: reproduced, 25.14.1: clean}
only_when: the collector starts with no host certificate and a CA file that holds none
pool:
  single_node: true
  clock: 4
  workers: 0
  config:
    manager: |
      COLLECTOR_BOOTSTRAP_SSL_CERTIFICATE = true
      AUTH_SSL_AUTOGENERATE_CERTFILE = /etc/condor/hostcert.pem
      AUTH_SSL_AUTOGENERATE_KEYFILE = /etc/condor/hostkey.pem
      TRUST_DOMAIN_CAFILE = /etc/condor/ca.pem
      TRUST_DOMAIN_CAKEY = /etc/condor/cakey.pem
steps:
  - run: "test -s /etc/condor/ca.pem && : > /etc/condor/ca.pem && rm /etc/condor/hostcert.pem"
    node: manager
    user: root
  - restart: collector
witness:
  - {log: CollectorLog, matches: failed to read CA certificate}
failure:
  daemon: collector
  signal: 11
  frames: ["htcondor::generate_x509_cert"]

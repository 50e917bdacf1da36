# Two access points, and room for parallel jobs beside others.
submit_nodes: 2
config:
  worker: |
    NUM_CPUS = 8
    RANK = 0
  submit: UNUSED_CLAIM_TIMEOUT = 5

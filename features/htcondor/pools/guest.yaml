# The worker has a kernel of its own, and cgroups as the release has them. No job waits for a slot, and usage is reported often.
workers: 1
vm: worker
config:
  all: |
    NUM_CPUS = 12
    STARTER_INITIAL_UPDATE_INTERVAL = 2
    STARTER_UPDATE_INTERVAL = 4
    SHADOW_QUEUE_UPDATE_INTERVAL = 2

with: shared-home
workers: 1

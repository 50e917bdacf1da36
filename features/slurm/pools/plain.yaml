# The common pool. It has no settings of its own, so that every setting of a site shows in it.
workers: 3
with: [accounting, shared-home]
users: [bob]
gpus: 2

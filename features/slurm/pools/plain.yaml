workers: 3
with: [accounting, shared-home]
users: [bob]
gpus: 2

# An access point that stores credentials.
single_node: true
with: [credd]
users: [bob]

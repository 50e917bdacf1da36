"""What runs in and around a node that is a virtual machine. It needs Python 3.11, which Debian 12 has."""

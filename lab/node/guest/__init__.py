"""What runs in and around a node that is a virtual machine. It needs Python 3.9, which Debian 11 has."""

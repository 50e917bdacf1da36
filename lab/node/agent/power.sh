#!/bin/bash
# power.sh on|off NODE...: switches the pool's virtual machines, as ipmitool would through their management cards.
exec python3 -IS -c '
import socket, sys
sender = socket.socket(type=socket.SOCK_DGRAM)
sender.setsockopt(socket.SOL_SOCKET, socket.SO_BROADCAST, 1)
sender.bind((socket.gethostbyname(socket.gethostname()), 0))
for node in sys.argv[2:]:
    sender.sendto("batchlab power {} {}\n".format(sys.argv[1], node).encode(), ("255.255.255.255", 623))
' "$@"

#!/bin/bash
# power.sh on|off NODE...: switches the pool's virtual machines, as ipmitool would through their management cards.
# It broadcasts to the subnet of eth0, since an internal network drops a packet to any other address.
exec python3 -IS -c '
import fcntl, socket, struct, sys
sender = socket.socket(type=socket.SOCK_DGRAM)
sender.setsockopt(socket.SOL_SOCKET, socket.SO_BROADCAST, 1)
address, mask = (fcntl.ioctl(sender, what, struct.pack("40s", b"eth0"))[20:24] for what in (0x8915, 0x891B))
everyone = socket.inet_ntoa(bytes(one | other ^ 255 for one, other in zip(address, mask)))
for node in sys.argv[2:]:
    sender.sendto("batchlab power {} {}\n".format(sys.argv[1], node).encode(), (everyone, 623))
' "$@"

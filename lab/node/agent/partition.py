"""Cuts a network namespace off from exactly the hosts that the arguments name. It needs CAP_NET_ADMIN.

Each of them gets a permanent ARP entry with an address that nobody has, so packets to it vanish as over a cut cable:
nothing is refused, and connections stay open. That needs neither a firewall's kernel modules nor its tools.
"""

import fcntl
import socket
import struct
import sys

SIOCDARP, SIOCSARP = 0x8953, 0x8955
ETHERNET = 1
COMPLETE_AND_PERMANENT = 0x02 | 0x04
NOBODY = "06:00:00:00:00:00"


def cut_addresses() -> "set[str]":
    """Return the addresses that are cut off now."""
    with open("/proc/net/arp") as table:
        return {row[0] for row in map(str.split, table) if row[3] == NOBODY}


def change_entry(request: int, address: str) -> None:
    """Set or delete the ARP entry of one address. The kernel finds its interface."""
    host = struct.pack("HH4s8x", socket.AF_INET, 0, socket.inet_aton(address))
    hardware = struct.pack("H14s", ETHERNET, bytes.fromhex(NOBODY.replace(":", "")))
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as handle:
        fcntl.ioctl(handle, request, struct.pack("16s16si32x", host, hardware, COMPLETE_AND_PERMANENT))


def main() -> None:
    """Make the cuts, heal all others, and check that the kernel has taken them."""
    wanted = set(map(socket.gethostbyname, sys.argv[1:]))
    for address in cut_addresses() - wanted:
        change_entry(SIOCDARP, address)
    for address in wanted:
        change_entry(SIOCSARP, address)
    if cut_addresses() != wanted:
        sys.exit("the kernel did not take the ARP entries")


if __name__ == "__main__":
    main()

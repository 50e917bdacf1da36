"""Runs in a guest each time that it has started or woken, and makes it one node of one pool.

It prints an empty line, reads the facts as JSON, and prints `done`. It can import nothing of the lab's, since the
node's files come later.
"""

import fcntl
import json
import os
import socket
import stat
import subprocess
import sys
import time

ENVIRONMENT = "/run/batchlab-environment"
SERVICES = "/etc/batchlab/services.json"
PACKAGE = "/usr/local/lib/batchlab"
_RESEED = 0x5207


def write(path: str, text: str) -> None:
    """Replace a file's text."""
    with open(path, "w") as file:
        file.write(text)


def join_the_pool(name: str, address: str, hardware: str) -> None:
    """Take the container's name and address, and tell the other nodes."""
    socket.sethostname(name)
    if not os.path.exists("/etc/hosts"):
        write("/etc/hostname", f"{name}\n")
        write("/etc/hosts", f"127.0.0.1 localhost\n{address.partition('/')[0]} {name}\n")
        write("/etc/resolv.conf", "nameserver 127.0.0.1\nsearch .\n")
    write("/proc/sys/net/ipv4/conf/eth0/arp_notify", "1")
    commands = f"link set eth0 address {hardware}\naddress add {address} brd + dev eth0\nlink set eth0 up\n"
    subprocess.run(["ip", "-batch", "-"], input=commands.encode(), check=True)


def add_static_devices() -> None:
    """Make the devices whose first use loads their module, such as /dev/loop-control. The guest has no udev."""
    with open(f"/usr/lib/modules/{os.uname().release}/modules.devname") as table:
        for _, name, numbers in (line.split() for line in table if not line.startswith("#")):
            if numbers[0] == "c" and not os.path.exists(path := f"/dev/{name}"):
                os.makedirs(os.path.dirname(path), exist_ok=True)
                os.mknod(path, stat.S_IFCHR | 0o600, os.makedev(*map(int, numbers[1:].split(":"))))


def main() -> None:
    """Set the clock. After a boot, also join the pool, and start the daemons if the lab has named them by now."""
    os.dup2(1, 2)
    os.write(1, b"\n")
    facts = json.loads(sys.stdin.buffer.readline())
    time.clock_settime(time.CLOCK_REALTIME, facts["time"])
    if not os.path.exists(ENVIRONMENT):
        # Every guest of one snapshot would draw the same random numbers.
        with open("/dev/urandom", "wb", buffering=0) as pool:
            pool.write(bytes.fromhex(facts["seed"]))
            fcntl.ioctl(pool, _RESEED)
        add_static_devices()
        join_the_pool(facts["name"], facts["address"], facts["hardware"])
        write(ENVIRONMENT, "".join(f"{name}={value}\0" for name, value in facts["environment"].items()))
        if os.path.exists(SERVICES):
            subprocess.run([sys.executable, "-Ssm", "lab.node.guest.units"], cwd=PACKAGE, check=True)
    os.write(1, b"done\n")


if __name__ == "__main__":
    main()

"""Starts QEMU in a node's container, and reaches the guest's agent. As a script, it takes an image's snapshot."""

import json
import socket
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

FOLDER = "/opt/guest"
DISK, SNAPSHOT = f"{FOLDER}/disk.qcow2", f"{FOLDER}/snapshot"
CONSOLE = Path("/var/log/batchlab/console.log")
CPUS, MEMORY = 4, 2048 * 2**20
AGENT = ("127.0.0.1", 7000)
_KERNEL_OPTIONS = (
    "console=ttyS0 quiet panic=-1 net.ifnames=0 ipv6.disable=1 mem_sleep_default=deep"
    " systemd.show_status=0 systemd.default_timeout_start_sec=600 audit=0"
    # These only save time.
    " cryptomgr.notests init_on_alloc=0 nowatchdog"
)
# The TSC is measured against the host's time once, and a busy host or a snapshot makes that wrong.
# An emulated CPU leaks nothing by speculation.
_UNDER_EMULATION = " no_timer_check tsc=unstable mitigations=off"
_SETTLE = (
    "systemctl is-system-running --wait || systemctl --failed; sleep 1; : > /var/log/batchlab/syslog; sync"
)


class Qemu:
    """One run of QEMU, which ends when the guest powers off or resets."""

    def __init__(
        self, disk: str, card: socket.socket, hardware: str, memory: int, *, kvm: bool, restore: bool
    ) -> None:
        """Start it. The frames of the network card with this hardware address go over `card`, each after its size."""
        ours, its = socket.socketpair()
        # One thread for all CPUs takes a quarter less of the host's, and never more than one core.
        # With q35 only the first suspend works, and with an unpacked kernel a wake-up resets the machine.
        options = f"""
            -nodefaults -display none -no-reboot -machine pc -smp {CPUS} -m {memory >> 20}
            {"-accel kvm -cpu host" if kvm else "-accel tcg,thread=single,tb-size=256 -cpu Nehalem,+rdrand"}
            -kernel {FOLDER}/vmlinuz -initrd {FOLDER}/initrd -drive file={disk},if=virtio,cache=unsafe
            -chardev file,id=console,path={CONSOLE},append=on -serial chardev:console
            -chardev socket,id=monitor,fd={its.fileno()} -mon monitor,mode=control
            -netdev socket,id=pool,fd={card.fileno()} -device virtio-net-pci,netdev=pool,mac={hardware},romfile=
            -netdev user,id=lab,ipv6=off,hostfwd=tcp:{AGENT[0]}:{AGENT[1]}-:{AGENT[1]}
            -device virtio-net-pci,netdev=lab,mac=02:6c:00:00:00:01,romfile=
        """.split()
        options += ["-append", _KERNEL_OPTIONS + ("" if kvm else _UNDER_EMULATION)]
        options += ["-incoming", f"exec:cat {SNAPSHOT}"] if restore else []
        with its, CONSOLE.open("ab") as console:
            self.process = subprocess.Popen(
                ["qemu-system-x86_64", *options],
                stdin=subprocess.DEVNULL,
                stdout=console,
                stderr=console,
                pass_fds=(its.fileno(), card.fileno()),
            )
        self._monitor = ours
        self.tell("qmp_capabilities")

    def is_running(self) -> bool:
        """Return whether QEMU has not ended."""
        return self.process.poll() is None

    def tell(self, command: str, arguments: dict[str, object] | None = None) -> None:
        """Send QEMU a command. If it has ended, `events` shows that."""
        with suppress(OSError):
            self._monitor.sendall(json.dumps({"execute": command, "arguments": arguments or {}}).encode())

    def events(self) -> Iterator[dict[str, Any]]:
        """Yield QEMU's events until it ends."""
        with self._monitor, self._monitor.makefile() as lines, suppress(ConnectionResetError):
            yield from (message for message in map(json.loads, lines) if "event" in message)
        self.process.wait()


def connect(may_answer: Callable[[], bool]) -> socket.socket:
    """Return a connection that the guest's agent has greeted. QEMU accepts one even while the guest is not up."""
    patience = 3.0
    while may_answer():
        connection = socket.socket()
        with suppress(OSError):
            connection.settimeout(patience)
            connection.connect(AGENT)
            if connection.recv(1):
                connection.settimeout(None)
                connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                return connection
        connection.close()
        patience = min(patience + 0.5, 10)
        time.sleep(0.1)
    raise ConnectionError("the guest does not answer")


def start(source: bytes, may_answer: Callable[[], bool]) -> socket.socket:
    """Run Python source in the guest, and return its standard input and output."""
    connection = connect(may_answer)
    connection.sendall(b"%d\n%s" % (len(source), source))
    return connection


def shell(command: str, may_answer: Callable[[], bool]) -> str:
    """Run a shell command in the guest, and return what it printed."""
    source = f"import os; os.dup2(1, 2); os.execvp('bash', ['bash', '-c', {command!r}])"
    with start(source.encode(), may_answer) as connection, connection.makefile(errors="replace") as output:
        return output.read()


def last_words() -> str:
    """Return the last lines of the guest's console, and of QEMU's own complaints."""
    return " | ".join(CONSOLE.read_text(errors="replace").strip().splitlines()[-3:])


def take_snapshot() -> None:
    """Boot the image's disk, and save the machine once systemd has nothing left to do."""
    _unplugged, card = socket.socketpair()
    qemu = Qemu(DISK, card, "02:6c:00:00:00:00", MEMORY, kvm=False, restore=False)
    try:
        state = shell(_SETTLE, qemu.is_running)
    except ConnectionError:
        state = last_words()
    if state.strip() != "running":
        sys.exit(f"the guest does not boot: {state}")
    qemu.tell("migrate-set-capabilities", {"capabilities": [{"capability": "events", "state": True}]})
    qemu.tell("migrate-set-parameters", {"max-bandwidth": 2**34})
    qemu.tell("migrate", {"uri": f"exec:cat > {SNAPSHOT}"})
    statuses = (event["data"]["status"] for event in qemu.events() if event["event"] == "MIGRATION")
    if next((status for status in statuses if status in ("completed", "failed")), None) != "completed":
        sys.exit(f"QEMU could not save the guest: {last_words()}")
    qemu.tell("quit")
    qemu.process.wait()
    CONSOLE.unlink()


if __name__ == "__main__":
    take_snapshot()

"""The first process of a guest's container. It is the machine's power supply and its management card.

It restores the image's snapshot, wakes the guest at a wake-on-LAN packet, and switches it off and on as the pool or
the lab asks. A client of its socket sends one request on a line. It is then sent the state as a JSON line, and
again at each change:

    watch             only asks for that
    on                boots the guest, or wakes it
    hold              does the same, and keeps it up for as long as the client stays
    cut-power         ends it at once
    isolate HOST...   lets nothing that it sends reach exactly these hosts
"""

import json
import os
import re
import signal
import socket
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from lab.node.agent import link, supervise
from lab.node.guest import qemu
from lab.node.guest.cable import Cable
from lab.node.guest.power_state import SOCKET, PowerState, State
from lab.node.paths import KEPT_MARK

_DISK = "/var/lib/guest.qcow2"
_SETUP = Path(__file__).with_name("setup.py").read_bytes()
# agent/power.sh sends this.
_POWER_REQUEST = re.compile(rb"batchlab power (on|off) ([\w.-]+)\n")
_NO_SLEEP = "mountpoint -q /sys/power/state || mount --bind /dev/null /sys/power/state"


def in_background(work: Callable[..., object], *arguments: object) -> None:
    """Run a function in a thread of its own."""
    threading.Thread(target=work, args=arguments, daemon=True).start()


def log(text: str) -> None:
    """Write a line of the node's power.log, which cases can wait for."""
    supervise.append(f"{supervise.LOGS}/power.log", f"{supervise.stamp()} {text}".encode())


class Machine:
    """A guest through all of its boots."""

    def __init__(self, memory: int, kvm: bool) -> None:
        self._memory, self._kvm, self._name = memory, kvm, socket.gethostname()
        self._changed = threading.Condition()
        self._now = PowerState("off")
        self._qemu: qemu.Qemu | None = None
        self._card: socket.socket | None = None
        self._connections: list[socket.socket] = []
        """Those to the agent since the last change. A guest that has fallen asleep would never end them."""
        self._holders = 0
        self._boots_again = False
        self._was_cut = False
        self.cable = Cable(self._overhear)

    def _become(self, state: State, why: str) -> None:
        with self._changed:
            self._now = PowerState(state, self._now.number + 1, why)
            self.cable.card = self._card if state in ("on", "starting", "stopping") else None
            while self._connections:
                with suppress(OSError):
                    self._connections.pop().shutdown(socket.SHUT_RDWR)
            log(f"{state}: {why}")
            self._changed.notify_all()

    def _overhear(self, frame: bytes) -> None:
        if self._now.state in ("asleep", "off") and b"\xff" * 6 + self.cable.hardware * 16 in frame:
            self.switch_on(f"a wake-on-LAN packet from {socket.inet_ntoa(frame[26:30])}")
        elif frame[0] & 1 and (asked := _POWER_REQUEST.search(frame)) and asked[2].decode() == self._name:
            switch = self.switch_on if asked[1] == b"on" else self.shut_down
            switch(f"a request from {socket.inet_ntoa(frame[26:30])}")

    def switch_on(self, why: str) -> None:
        """Boot the guest, or wake it. Only the very first start can use the snapshot, which fits a fresh disk."""
        with self._changed:
            if self._now.state == "off":
                restore = not self._now.number and self._memory == qemu.MEMORY and not self._kvm
                self._card, its_end = socket.socketpair()
                with its_end:
                    self._qemu = qemu.Qemu(
                        _DISK,
                        its_end,
                        self.cable.hardware.hex(":"),
                        self._memory,
                        kvm=self._kvm,
                        restore=restore,
                    )
                self._was_cut = self._boots_again = False
                self._become("starting", f"{'restored from the snapshot' if restore else 'booted'} at {why}")
                in_background(self.cable.carry_outward, self._card)
                in_background(self._follow, self._qemu)
            elif self._now.state == "asleep" and self._qemu:
                self._qemu.tell("system_wakeup")
                self._become("starting", f"woken by {why}")
            else:
                self._boots_again = self._now.state == "stopping"
                return
            in_background(self._set_up, self._now)

    def shut_down(self, why: str) -> None:
        """Have the guest's systemd power it off. One that is not up is only switched off."""
        with self._changed:
            self._boots_again = False
            if self._now.state == "on" and not self._holders:
                self._become("stopping", f"shut down at {why}")
                in_background(self._shell, "systemctl poweroff", self._now)
            elif self._now.state != "stopping" and not self._holders:
                self.cut_power()

    def cut_power(self) -> None:
        """End the guest at once. What it has not written to its disk is lost."""
        with self._changed:
            if self._qemu and self._now.state not in ("off", "failed"):
                self._was_cut, self._boots_again = True, False
                self._qemu.process.kill()

    def _start(self, source: bytes, while_it_is: PowerState) -> socket.socket:
        """Run Python source in the guest, on a connection that ends when the guest leaves this state."""
        connection = qemu.start(source, lambda: self._now is while_it_is)
        with self._changed:
            self._connections.append(connection)
            if self._now is not while_it_is:
                connection.shutdown(socket.SHUT_RDWR)
        return connection

    def _shell(self, command: str, while_it_is: PowerState) -> None:
        source = f"import os; os.system({command!r})".encode()
        with suppress(OSError), self._start(source, while_it_is) as connection:
            connection.makefile("rb").read()

    def _set_up(self, starting: PowerState) -> None:
        """Give a guest that has just started or woken its name, its address and the time."""
        facts = {
            "name": self._name,
            "address": self.cable.address,
            "hardware": self.cable.hardware.hex(":"),
            "environment": link.first_environment(),
            "seed": os.urandom(32).hex(),
        }
        said = ""
        with (
            suppress(OSError),
            self._start(_SETUP, starting) as connection,
            connection.makefile(errors="replace") as output,
        ):
            output.readline()
            connection.sendall(json.dumps({**facts, "time": time.time()}).encode() + b"\n")
            said = output.read()
        with self._changed:
            if self._now is starting and said == "done\n":
                self._become("on", "it is up")
            elif self._now is starting and said:
                self._become("failed", f"it could not be set up: {said.strip().splitlines()[-1]}")

    def _follow(self, run: qemu.Qemu) -> None:
        """Take note of each suspend of one run of QEMU, and of how that ends."""
        reason = ""
        for event in run.events():
            if event["event"] == "SUSPEND":
                self._become("asleep", "it has suspended itself to RAM")
                if self._holders:
                    self.switch_on("the lab's request")
            elif event["event"] == "SHUTDOWN":
                reason = event["data"]["reason"]
        with self._changed:
            if panic := re.search(r"Kernel panic.*", qemu.CONSOLE.read_text(errors="replace")):
                self._become("failed", panic[0].strip())
            elif self._was_cut:
                self._become("off", "its power was cut")
            elif reason.startswith("guest-"):
                self._become(
                    "off", "it has reset itself" if "reset" in reason else "it has powered itself off"
                )
            else:
                self._become(
                    "failed", f"QEMU ended with status {run.process.returncode}: {qemu.last_words()}"
                )
            if self._boots_again or reason == "guest-reset":
                self.switch_on("its reset" if reason == "guest-reset" else "an earlier request")

    def _hold(self) -> PowerState:
        """Bring the guest up, keep it from sleeping, and return its state then."""
        while (now := self._now).state != "failed":
            if now.state == "on":
                self._shell(_NO_SLEEP, now)
                if self._now is now:
                    break
            self.switch_on("the lab's request")
            self._next_after(now)
        return now

    def _next_after(self, earlier: PowerState) -> PowerState:
        with self._changed:
            self._changed.wait_for(lambda: self._now is not earlier)
            return self._now

    def serve(self, client: socket.socket) -> None:
        """Carry out one client's request."""
        with client, client.makefile() as lines, suppress(OSError):
            request, *hosts = lines.readline().split()
            if request == "hold":
                self._hold_for(client)
                return
            if request == "on":
                self.switch_on("the lab's request")
            elif request == "cut-power":
                self.cut_power()
            elif request == "isolate":
                self.cable.cut_off = {socket.inet_aton(socket.gethostbyname(host)) for host in hosts}
            now = self._now
            while True:
                client.sendall(now.as_a_line())
                now = self._next_after(now)

    def _hold_for(self, client: socket.socket) -> None:
        with self._changed:
            self._holders += 1
        try:
            client.sendall(self._hold().as_a_line())
            client.recv(1)
        finally:
            with self._changed:
                self._holders -= 1
            if not self._holders and self._now.state == "on":
                self._shell("umount /sys/power/state", self._now)


def end_with_the_owner(link_pid: int) -> None:
    """End the container and QEMU, and free the disk, once the command that started the pool has gone and not kept it.

    A command that is killed outright removes nothing, and a guest must not run on until the next one sweeps up.
    """
    os.waitpid(link_pid, 0)
    if not os.path.exists(KEPT_MARK):
        os.remove(_DISK)
        os._exit(0)


def main() -> None:
    """Start the guest, with the memory and the accelerator that the arguments give, and serve clients."""
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    link_pid = min(pid for pid in map(int, filter(str.isdigit, os.listdir("/proc"))) if pid > 1)
    subprocess.run(["qemu-img", "create", "-qf", "qcow2", "-F", "qcow2", "-b", qemu.DISK, _DISK], check=True)
    machine = Machine(int(sys.argv[1]) or qemu.MEMORY, kvm=sys.argv[2] == "kvm")
    in_background(end_with_the_owner, link_pid)
    in_background(supervise.deny_other_names)
    in_background(machine.cable.carry_inward)
    machine.switch_on("the pool's start")
    listener = socket.create_server(SOCKET, family=socket.AF_UNIX)
    while True:
        in_background(machine.serve, listener.accept()[0])

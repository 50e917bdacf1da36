"""A node that is a virtual machine, as the host sees it. lab/node/guest has what runs in and around it."""

import io
import json
import threading
from collections.abc import Collection, Iterator, Mapping
from contextlib import closing
from dataclasses import asdict, replace
from typing import IO

from lab import interrupt
from lab.errors import LabError
from lab.node.files import File, as_a_package
from lab.node.guest.power_state import PowerState
from lab.node.kind import GUEST
from lab.node.paths import AGENT
from lab.runtime import link
from lab.runtime.protocol import Channel, Container, ContainerSpec, Ended, Program

# Under emulation on a busy machine, a boot has been seen to take nine minutes.
_BOOT_SECONDS = 900
# A guest's agent ends this long at most before its power does.
_SHUTDOWN_SECONDS = 20
# This is ssh's status for a host that does not answer.
_UNREACHABLE = 255


def _python(module: str, *arguments: str) -> list[str]:
    start = f"import sys; sys.path.append('{AGENT}'); from lab.node.guest.{module} import main; main()"
    return ["python3", "-ISc", start, *arguments]


def _modules() -> dict[str, File]:
    return as_a_package("paths.py", "guest/*.py", "agent/supervise.py", "agent/link.py")


def carrier_of(spec: ContainerSpec, *, kvm: bool) -> ContainerSpec:
    """Return the container in which a guest runs. The node's memory is the guest's, and QEMU needs more."""
    command = _python("carrier", str(spec.memory or 0), "kvm" if kvm else "tcg")
    scripts = {path: file for path, file in spec.files.items() if path.startswith(f"{AGENT}/")}
    return replace(spec, command=command, files=scripts | _modules(), memory=None)


def through_the_carrier(program: Program, terminal: str) -> Program:
    """Return the program that, in a guest's container, runs this one in the guest."""
    inner = replace(program, environment={**program.environment, "TERM": terminal})
    return Program(_python("client", "shell", json.dumps(asdict(inner))))


class _AgentStreams:
    """A connection to the guest's agent. `lab.runtime.link.Streams` describes its methods."""

    def __init__(self, carrier: Container) -> None:
        self._channel, self._sending = carrier.open_channel(Program(_python("client", "agent"))), False

    def send(self, data: bytes) -> None:
        self._channel.send(data if self._sending else b"%d\n%s" % (len(link.SOURCE), data))
        self._sending = True

    def receive(self) -> Iterator[tuple[bytes, bytes]]:
        while data := self._channel.output.read1(2**20):
            yield data, b""

    def hang_up(self) -> None:
        self._channel.close()


class Guest:
    """`lab.runtime.protocol.Container` and `Power` describe its methods.

    A link lasts for as long as the guest stays on. After a sleep or a boot, the next program gets a new one.
    """

    kind = GUEST

    def __init__(self, carrier: Container, name: str, spec: ContainerSpec | None = None) -> None:
        self.carrier, self.id, self._name, self._spec = carrier, carrier.id, name, spec
        self._changed, self._linking = threading.Condition(), threading.Lock()
        self._now: PowerState | None = None
        self._watch: Channel | None = None
        self._hold: Channel | None = None
        self._link: tuple[PowerState, link.Link] | None = None

    @property
    def power(self) -> "Guest":
        return self

    def _request(self, *words: str, timeout: float | None = _BOOT_SECONDS) -> Channel:
        return self.carrier.open_channel(Program(_python("client", *words)), timeout)

    def _ask(self, *words: str) -> PowerState:
        with closing(self._request(*words)) as answers:
            return self._read_state(answers)

    def _read_state(self, answers: Channel) -> PowerState:
        try:
            if line := answers.output.readline():
                return PowerState(*json.loads(line))
        except TimeoutError as error:
            raise LabError(f"the virtual machine {self._name} was not up after {_BOOT_SECONDS} s") from error
        return PowerState("failed", -1, "its container has stopped, or the connection to the engine broke")

    def _follow_the_power(self, watch: Channel) -> None:
        while True:
            now = self._read_state(watch)
            with self._changed:
                if self._watch is not watch:
                    return
                self._now = now
                if self._link and self._link[0] != now:
                    self._link[1].streams.hang_up()
                self._changed.notify_all()
            if now.state == "failed":
                return

    def state(self) -> PowerState:
        with self._changed:
            if not self._watch:
                self._now, self._watch = None, self._request("watch", timeout=None)
                threading.Thread(target=self._follow_the_power, args=(self._watch,), daemon=True).start()
            self._changed.wait_for(lambda: self._now)
            assert self._now
            if self._now.state == "failed":
                raise LabError(f"the virtual machine {self._name} has failed: {self._now.why}")
            return self._now

    def has_left(self, earlier: PowerState) -> bool:
        with self._changed:
            self._changed.wait_for(lambda: self._now != earlier, _SHUTDOWN_SECONDS)
        return self.state() != earlier

    def _wait_for(self, state: str, since: PowerState) -> None:
        def has_come() -> bool:
            return (now := self.state()).state == state and now.number >= since.number

        self.state()
        with self._changed:
            if not self._changed.wait_for(has_come, _BOOT_SECONDS):
                raise LabError(f"the virtual machine {self._name} was not {state} after {_BOOT_SECONDS} s")

    def switch_on(self) -> None:
        self._wait_for("on", self._ask("on"))

    def hold(self) -> None:
        if not self._hold:
            self._hold = self._request("hold")
            self._wait_for("on", self._read_state(self._hold))

    def release(self) -> None:
        if self._hold:
            self._hold.close()
        self._hold = None

    def isolate(self, hosts: Collection[str]) -> None:
        """Let nothing that the guest sends reach exactly these hosts."""
        if self._ask("isolate", *hosts).state == "failed":
            raise LabError(f"could not change the network of {self._name}")

    def start(self) -> None:
        self.carrier.start()

    def deliver(self) -> None:
        self.carrier.deliver()

    def wait_until_delivered(self) -> None:
        assert self._spec
        self.carrier.wait_until_delivered()
        interrupt.blocking(lambda: self._wait_for("on", PowerState("starting")))
        files, command = {**self._spec.files, **_modules()}, Program(self._spec.command)
        ended = interrupt.blocking(lambda: self._linked(self.state(), files).run(command, 2000, False))
        if ended.status:
            raise LabError(f"node {self._name} did not start: {ended.output.decode(errors='replace')}")

    def _linked(self, now: PowerState, files: Mapping[str, File] | None = None) -> link.Link:
        with self._linking:
            if now.state != "on":
                raise LabError(f"{self._name} is {now.state}: {now.why}")
            if not self._link or self._link[0] != now:
                self._link = now, link.Link(self._name, _AgentStreams(self.carrier), (), files or {})
                if self.state() != now:
                    self._link[1].streams.hang_up()
            self._link[1].wait_until_ready()
            return self._link[1]

    def kill(self) -> None:
        self._wait_for("off", self._ask("cut-power"))

    def run(self, program: Program, limit: int, apart: bool) -> Ended:
        while (now := self.state()).state == "starting":
            self.has_left(now)
        try:
            return self._linked(now).run(program, limit, apart)
        except LabError:
            if now.state == "on" and not self.has_left(now):
                raise
        now = self.state()
        return Ended(_UNREACHABLE, f"{self._name} is {now.state}: {now.why}".encode())

    def open_channel(self, program: Program, timeout: float | None = None) -> Channel:
        return self._linked(self.state()).open_channel(program, timeout)

    def disconnect(self) -> None:
        with self._changed:
            channels = [self._watch, self._hold]
            self._watch = self._hold = self._link = None
            self._now = PowerState("failed", -1, "the lab has let go of it")
            self._changed.notify_all()
        for channel in filter(None, channels):
            channel.close()
        self.carrier.disconnect()

    def put_archive(self, tar: bytes | IO[bytes]) -> None:
        file = io.BytesIO(tar) if isinstance(tar, bytes) else tar
        size, _ = file.seek(0, io.SEEK_END), file.seek(0)
        unpack = f"head -c {size} | tar -xmpC / --no-overwrite-dir --keep-directory-symlink 2>&1 && echo done"
        with closing(self.open_channel(Program(["bash", "-c", unpack]))) as channel:
            while piece := file.read(2**20):
                channel.send(piece)
            if not (said := channel.output.read().decode(errors="replace")).endswith("done\n"):
                raise LabError(f"could not copy files to {self._name}: {said.strip()[-300:]}")

    def get_archive(self, path: str) -> Iterator[bytes]:
        pack = ["bash", "-c", '[ -e "$0" ] && tar -C "${0%/*}/" -c -- "${0##*/}"', path]
        with closing(self.open_channel(Program(pack))) as channel:
            if not (piece := channel.output.read1(2**20)):
                raise LabError(f"could not copy {path} from {self._name}: there is no such file")
            while piece:
                yield piece
                piece = channel.output.read1(2**20)

    def execute(self, script: str) -> Ended:
        return self.carrier.execute(script)

    def export(self) -> Iterator[bytes]:
        return self.carrier.export()

    def commit(self, tag: str, labels: Mapping[str, str]) -> None:
        self.carrier.commit(tag, labels)

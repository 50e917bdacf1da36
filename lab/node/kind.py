"""A kind of node: what it can do, and the init that runs its daemons. A runtime declares the kind that it makes."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Literal, Protocol

from lab.node.paths import AGENT, AGENT_STATE, UNITS

Capability = Literal["cgroups", "power"]
"""With cgroups a node can limit and confine jobs, also by namespaces and mounts. With power it can sleep and boot."""
Control = Literal["stop", "start", "restart"]


@dataclass(frozen=True)
class Service:
    """A process that the node's init starts, and restarts when it ends."""

    name: str
    argv: tuple[str, ...]
    after: str = ""
    """A shell command that must succeed before the first start."""
    kill_orphans: bool = False
    """Whether every daemon on the node is killed each time this process has ended."""
    wrapper: tuple[str, ...] = ()
    """A command that is given `argv`, and ends by running that in its own place."""
    unit: str = ""
    """The name of its package's systemd unit, under which a guest runs it."""


class Init(Protocol):
    """A node's first process. All methods but `boot` return a shell command for root on that node."""

    def boot(self, services: Sequence[Service]) -> list[str]:
        """Return the node's first command, which keeps these services running."""

    def control(self, action: Control, service: str, pids: Sequence[int], signal: str) -> str:
        """Return a command that begins to stop a service with this signal, to start it, or to do both."""

    def keep_down(self, service: str) -> str:
        """Return a command after which this service is not started again. One that is running goes on."""

    def stays_down(self, service: str) -> str:
        """Return a command that succeeds if this service is not going to be started again."""


class Supervisor:
    """The init of a container, agent/supervise.py, which is told by files. `Init` describes its methods."""

    def boot(self, services: Sequence[Service]) -> list[str]:
        return ["python3", "-IS", f"{AGENT}/supervise.py", json.dumps(list(map(asdict, services)))]

    def control(self, action: Control, service: str, pids: Sequence[int], signal: str) -> str:
        stop = f"{self.keep_down(service)} && kill -{signal} {' '.join(map(str, pids))}"
        start = f"touch {AGENT_STATE}/{service}.on"
        return {"stop": stop, "start": start, "restart": f"{stop} && {start}"}[action]

    def keep_down(self, service: str) -> str:
        return f"touch {AGENT_STATE}/{service}.off"

    def stays_down(self, service: str) -> str:
        return f"test -e {AGENT_STATE}/{service}.off -a ! -e {AGENT_STATE}/{service}.on"


class Systemd:
    """The init of a guest. A unit has its own way to be stopped. `Init` describes its methods."""

    def boot(self, services: Sequence[Service]) -> list[str]:
        return ["python3", "-IS", f"{AGENT}/lab/node/guest/units.py", json.dumps(list(map(asdict, services)))]

    def control(self, action: Control, service: str, pids: Sequence[int], signal: str) -> str:
        allow = "" if action == "stop" else f"rm -f {AGENT_STATE}/{service}.off && "
        return f"{allow}systemctl {action} --no-block {self._unit(service)}"

    def keep_down(self, service: str) -> str:
        return f"touch {AGENT_STATE}/{service}.off"

    def stays_down(self, service: str) -> str:
        properties = f"systemctl show --value -p ActiveState -p Job {self._unit(service)}"
        return f"{{ [ ! -e {AGENT_STATE}/{service}.due ] && [[ $({properties} | xargs) =~ ^(inactive|failed)$ ]]; }}"

    def _unit(self, service: str) -> str:
        return f'"$(< {UNITS}/{service})"'


@dataclass(frozen=True)
class NodeKind:
    """What the nodes of one kind have."""

    init: Init
    capabilities: frozenset[Capability] = frozenset()


CONTAINER = NodeKind(Supervisor())
"""An unprivileged container shares the host's kernel, and may change nothing of it."""
GUEST = NodeKind(Systemd(), frozenset({"cgroups", "power"}))
"""A virtual machine inside such a container has a kernel of its own."""

"""Shell commands for the daemons that the node's supervisor runs. See agent/supervise.py."""

from collections.abc import Sequence

from lab.node.paths import AGENT_STATE
from lab.schedulers.protocol import Control


def keep_down(service: str) -> str:
    """Return a command after which the supervisor does not start this service again."""
    return f"touch {AGENT_STATE}/{service}.off"


def stays_down(service: str) -> str:
    """Return a command that succeeds if the supervisor is not going to start this service again."""
    return f"test -e {AGENT_STATE}/{service}.off -a ! -e {AGENT_STATE}/{service}.on"


def control(action: Control, service: str, pids: Sequence[int], signal: str) -> str:
    """Return a command that stops a service with this signal, starts it, or does both."""
    stop = f"{keep_down(service)} && kill -{signal} {' '.join(map(str, pids))}"
    start = f"touch {AGENT_STATE}/{service}.on"
    return {"stop": stop, "start": start, "restart": f"{stop} && {start}"}[action]

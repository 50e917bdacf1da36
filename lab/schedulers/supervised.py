"""Shell commands for the daemons that the node's supervisor runs. See agent/supervise.py."""

from lab.paths import AGENT_STATE
from lab.schedulers.protocol import Control

SWITCHED_OFF = f"ls {AGENT_STATE} | sed -n 's/[.]off$//p'"


def keep_down(service: str) -> str:
    """Return a command after which the supervisor does not start this service again."""
    return f"touch {AGENT_STATE}/{service}.off"


def control(action: Control, service: str, process: str, signal: str) -> str:
    """Return a command that stops a service with this signal, starts it, or does both."""
    stop = f"{keep_down(service)} && pkill -{signal} -ox {process}"
    start = f"touch {AGENT_STATE}/{service}.on"
    return {"stop": stop, "start": start, "restart": f"{stop} && {start}"}[action]

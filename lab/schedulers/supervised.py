"""Shell commands for the daemons that the node's supervisor runs. See agent/supervise.py."""

from lab.schedulers.protocol import Control

SWITCHED_OFF = "ls /run/batchlab | sed -n 's/[.]off$//p'"


def keep_down(service: str) -> str:
    return f"touch /run/batchlab/{service}.off"


def control(action: Control, service: str, process: str, signal: str) -> str:
    stop = f"{keep_down(service)} && pkill -{signal} -ox {process}"
    start = f"touch /run/batchlab/{service}.on"
    return {"stop": stop, "start": start, "restart": f"{stop} && {start}"}[action]

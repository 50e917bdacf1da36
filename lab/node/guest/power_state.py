"""The state of a guest's power, as its container tells it to the lab."""

import json
from typing import Literal, NamedTuple

SOCKET = "/run/batchlab-guest"
State = Literal["starting", "on", "asleep", "stopping", "off", "failed"]


class PowerState(NamedTuple):
    """One state, with its number among all that the guest has had, and how it came about."""

    state: State
    number: int = 0
    why: str = ""

    def as_a_line(self) -> bytes:
        """Return it as a line of JSON."""
        return json.dumps(self).encode() + b"\n"

"""Writes the shell script that collects one host's part of a site."""

import shlex
from pathlib import Path

from lab.schedulers.protocol import Scheduler

OWN_SALT = "random"
"""With this for a salt, the script draws one itself."""


def written(scheduler: Scheduler, days: int, salt: str, *, ask_the_daemons: bool = True) -> str:
    """Return the script. With no salt, users keep their names. Only one host of a site need ask the daemons."""
    output_format = scheduler.output_format()
    variables = {"DAYS": str(days), "SALT": salt, "ASK_THE_DAEMONS": "yes" if ask_the_daemons else ""}
    lines = (
        f"{name}={shlex.quote(value)}"
        for name, value in (variables | dict(output_format.capture_variables)).items()
    )
    frame = Path(__file__).with_name("frame.sh").read_text()
    return frame.replace("@variables@", "\n".join(lines)).replace(
        "@collect@", output_format.capture.read_text().strip()
    )

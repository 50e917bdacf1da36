"""What Slurm's daemons log when they give up. Of a crash they log nothing."""

from lab.detect.formats.row import Row
from lab.detect.sighting import Fact

_STEP = r"\[\d+\.\w+\]"

ROWS = [
    Row(Fact.FATAL, "fatal:", rf"^{_STEP} fatal: (?P<message>.+)", daemon="slurmstepd"),
    Row(Fact.FATAL, "fatal:", r"^(?:(?P<program>slurm\w+): )?fatal: (?P<message>.+)", own=True),
    Row(Fact.ASKED, "REQUEST_SHUTDOWN", r"Performing RPC: REQUEST_SHUTDOWN", daemon="slurmctld"),
]

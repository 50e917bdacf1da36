"""What Slurm's daemons log when they start and when they give up. Of a crash they log nothing."""

from lab.detect.formats.row import Row
from lab.detect.sighting import Fact

_DAEMON = r"(?P<daemon>slurm(?:ctld|dbd|d))"

ROWS = [
    Row(Fact.STARTED, " started", rf"^{_DAEMON} version (?P<version>\d+\.\d+\.\d+)\S* started", own=True),
    # git and srun say "fatal:" too. Reader lets it count only from a daemon, or after Slurm's own timestamp.
    Row(Fact.FATAL, "fatal:", r"^fatal: (?P<message>\S.*)", own=True, any_program=True),
    Row(Fact.ASKED, "REQUEST_SHUTDOWN", r"Performing RPC: REQUEST_SHUTDOWN", daemon="slurmctld"),
]

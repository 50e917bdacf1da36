"""Where Slurm's files are in a node."""

from pathlib import Path

FOLDER = "/etc/slurm"
CONF = f"{FOLDER}/slurm.conf"
LOGS = "/var/log/slurm"
STATE = "/var/spool/slurmctld"
MUNGE_KEY = "/etc/batchlab/munge.key"
MUNGE_IS_UP = "test -S /run/munge/munge.socket.2"
LAYERS = Path(__file__).parent / "image/layers"
"""The recipes of its layers, on the host."""

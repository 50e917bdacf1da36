"""The user and the folders that every node has. The scripts in `agent/` and `playbooks/` spell them out too."""

USER = "alice"
USER_ID = 1500
HOME = f"/home/{USER}"

AGENT = "/usr/local/lib/batchlab"
AGENT_LOGS = "/var/log/batchlab"
AGENT_STATE = "/run/batchlab"
SEARCH_PATH = (
    "/opt/release/sbin:/opt/release/bin:/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin"
)
# The supervisor runs the scripts in this folder once, before it starts any daemon.
BOOT_SCRIPTS = "/etc/batchlab/boot.d"
# A label cannot be changed, so a pool that is to be kept belongs to its starter until its nodes have this file.
KEPT_MARK = "/etc/batchlab/kept"
# In a guest, each service has a file here that names its systemd unit.
UNITS = "/etc/batchlab/units"
# Of a command that prints more, only the end is kept.
OUTPUT_LIMIT = 64 * 1024


def home_of(user: str) -> str:
    """Return the home of one of a pool's users."""
    return f"/home/{user}"


REAL_SLEEP = "BATCHLAB_REAL_TIME=1 sleep"
"""The lab's own loops in a node pause with this, so that a fast clock does not make them spin."""

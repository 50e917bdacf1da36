"""The scripts of lab/agent, as every node gets them."""

from lab import schedulers, settings
from lab.node.agent import watch
from lab.node.files import File
from lab.node.paths import AGENT


def files() -> dict[str, File]:
    """Return the scripts by their paths in a node, with the list of tools that watch.py reads."""
    folder = settings.PACKAGE / "node/agent"
    found = {script.name: File(script.read_bytes()) for script in folder.glob("[a-z]*.py")}
    found |= {script.name: File(script.read_bytes(), mode=0o755) for script in folder.glob("*.sh")}
    found[watch.TOOLS] = File(schedulers.LOGS.tools)
    return {f"{AGENT}/{name}": file for name, file in found.items()}

"""Runs the capture script on a host, and brings its archive here."""

import re
import subprocess
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from lab import schedulers
from lab.errors import InputError, LabError
from lab.node.files import File
from lab.runtime import inventory
from lab.runtime.node import Node
from lab.runtime.protocol import Runtime
from lab.text import wording

_LONGEST_SECONDS = 3600
_SCRIPT, _ARCHIVE = "/tmp/batchlab-capture.sh", "/tmp/batchlab-capture.tar.gz"


@dataclass(frozen=True)
class Host:
    """A machine of the site's."""

    name: str
    collect: Callable[[str, Path], None]
    """This runs a script there, and writes the archive that it makes to a path here."""


def this_machine() -> Host:
    """Return the machine that batchlab runs on."""
    return _by_command("this machine", ["sh", "-s", "--", "-"])


def over_ssh(name: str) -> Host:
    """Return a host that the user's own ssh, with its config and its agent, logs in to."""
    if not re.fullmatch(r"\w[\w.@:%/\[\]-]*", name):
        raise InputError(
            f"--host takes a name as ssh does, such as root@cm.example.org, and not '{name[:100]}'"
        )
    return _by_command(name, ["ssh", "-T", "--", name, "sh -s -- -"])


def _by_command(name: str, command: list[str]) -> Host:
    def collect(script: str, archive: Path) -> None:
        # In braces the shell reads the whole script first, so that no command takes the rest of it for its input.
        with archive.open("wb") as file:
            try:
                ended = subprocess.run(
                    command,
                    input=f"{{\n{script}\n}} < /dev/null\n".encode(),
                    stdout=file,
                    stderr=subprocess.PIPE,
                    check=False,
                )
            except FileNotFoundError as error:
                raise InputError(
                    f"{command[0]} is not installed; `--script` prints what to run on {name}"
                ) from error
        if ended.returncode:
            said = wording.one_line(ended.stderr.decode(errors="replace")[-600:])
            raise (InputError if ended.returncode == 2 else LabError)(f"cannot capture {name}: {said}")

    return Host(name, collect)


@contextmanager
def of_a_pool(runtime: Runtime, pool_name: str, scheduler: str) -> Iterator[list[Host]]:
    """Yield one node of each role of a pool that is up, the submit node first."""
    pool = inventory.choose(runtime, pool_name)
    if (own := pool.name.partition("-")[0]) != scheduler and own in schedulers.SCHEDULERS:
        raise InputError(f"{pool.name} is a pool of {own}; give --scheduler {own}")
    listed = sorted(pool.nodes, key=lambda node: "submit" not in node.roles)
    nodes = [
        Node(each.name, runtime.container(each.container, each.name))
        for each in listed
        if "backup" not in each.roles
    ]
    try:
        yield [Host(node.name, _in_a_node(node)) for node in nodes]
    finally:
        for node in nodes:
            node.container.disconnect()


def _in_a_node(node: Node) -> Callable[[str, Path], None]:
    def collect(script: str, archive: Path) -> None:
        node.put({_SCRIPT: File(script, 0o600)})
        try:
            node.run(f"sh {_SCRIPT} {_ARCHIVE}", timeout=_LONGEST_SECONDS).check(
                f"the capture of {node.name}"
            )
            archive.write_bytes(node.read(_ARCHIVE))
        finally:
            node.run(f"rm -f {_SCRIPT} {_ARCHIVE}")

    return collect

"""Upgrades running nodes with their package manager, where both releases are packages for one base."""

import logging
import re
import shlex
from collections.abc import Sequence
from pathlib import Path

from lab import schedulers, settings
from lab.node.files import File
from lab.node.paths import AGENT_STATE
from lab.release import ansible, host_mirrors, spec
from lab.release.build_container import build_container, copy_in
from lab.release.sources.protocol import Source
from lab.runtime.node import Node
from lab.runtime.protocol import Machines, Runtime
from lab.schedulers.release import Release
from lab.schedulers.topology import Build

log = logging.getLogger(__name__)

_FOLDER = "/batchlab-packages"
_SECONDS = 1200
_FUNCTIONS = ". /etc/batchlab/build.sh"
_CHECKSUM = 'sha256sum "$(readlink -f "$(command -v "$DAEMON")")"'


def _source(runtime: Runtime, release: Release) -> Source:
    return spec.parse(runtime, release.spec, schedulers.named(release.scheduler))


def can_upgrade(runtime: Runtime, old: Release, new: Release) -> bool:
    """Return whether both releases are packages for one base."""
    methods = (_source(runtime, release).method for release in (old, new))
    return old.platform == new.platform and all(method in ("repository", "packages") for method in methods)


def download(runtime: Runtime, installed: Build, wanted: Build, scratch: Path) -> Path:
    """Return an archive of the packages that take a node from one build to another, with what they depend on."""
    log.info("Fetching the packages of %s", wanted.release.version)
    source = _source(runtime, wanted.release)
    files, names = source.delivery(scratch), []
    with build_container(runtime, wanted.image_id, {}) as node:
        checksum = node.run(f"{_FUNCTIONS} && {_CHECKSUM}").check("reading the release's daemon")
        if source.method == "repository":
            names = (
                node.run(f"{_FUNCTIONS} && release_packages").check("listing the release's packages").split()
            )
    path = scratch / f"{wanted.image_id.rpartition(':')[2]}.tar"
    with build_container(runtime, installed.image_id, {}) as node:
        node.put(host_mirrors.build_files() | {f"{_FOLDER}/daemon.sha256": File(checksum)})
        copy_in(node, files, _FOLDER)
        script = (settings.PLAYBOOKS / "upgrade/download.sh").read_text()
        node.run(f"set -- {shlex.join(names)}\n{script}", timeout=_SECONDS).check("fetching the packages")
        with path.open("wb") as archive:
            archive.writelines(node.container.get_archive(_FOLDER))
    return path


def install(runtime: Machines, nodes: Sequence[Node], archive: Path, service: str) -> bool:
    """Install the archive's packages, and return whether their scripts asked for a restart of this service."""
    for node in nodes:
        node.unpack(archive)
    ansible.play(runtime, settings.PLAYBOOKS / "upgrade/packages.yml", nodes, {})
    asked = nodes[0].run(f"cat {AGENT_STATE}/asked-of-init").check("reading what the packages asked for")
    return any(service in line and re.search(r"\b(re)?start\b", line) for line in asked.splitlines())

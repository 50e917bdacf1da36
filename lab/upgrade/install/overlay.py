"""Puts another release into a running node.

The node keeps its name, address, spool and logs, and whatever runs in it goes on running from the old files. All
programs and libraries are replaced, so the two releases may well have different base images.

A program that has moved stays reachable by its old path.
"""

import hashlib
import logging
import re
import tarfile
import tempfile
from collections.abc import Iterable
from pathlib import Path

from lab import interrupt, settings
from lab.node.paths import AGENT
from lab.release.build_container import build_container, build_lock
from lab.runtime.node import Node
from lab.runtime.protocol import Runtime
from lab.schedulers.topology import Build

log = logging.getLogger(__name__)

# No daemon or job minds which release these come from, and every file costs time.
_STAYING = (
    *(
        f"usr/share/{name}"
        for name in ("doc", "man", "locale", "info", "zoneinfo", "nodejs", "bootstrap-html")
    ),
    *("usr/lib/systemd", "etc/ssl/certs", "usr/share/ca-certificates"),
)
_NODES_OWN = re.compile(
    rf"(dev|proc|sys|run|var|home|root|srv|{'|'.join(_STAYING)})(/|$)|\.dockerenv|.*/docker-init"
    r"|etc/(passwd|group|g?shadow|sub[ug]id|hosts|hostname|resolv\.conf|mtab|ld\.so\.preload)-?$"
)
_MARK = "/run/batchlab-before-overlay"
# A queued DAG names its DAGMan by path, and where a release lands is the lab's choice, not the site's.
_NOTE_PROGRAMS = f"for folder in ${{PATH//:/ }}; do printf '%s\\n' $folder/*; done > {_MARK}"
_KEEP_PATHS = f"""while read -r old; do
    [ -e "$old" ] || ! new=$(type -P "${{old##*/}}") || {{ mkdir -p "${{old%/*}}" && ln -s "$new" "$old"; }}
done < {_MARK}"""


def pack(runtime: Runtime, build: Build) -> Path:
    """Return the files of the release's image with its layers, as the archive that `lay_over` takes. It is cached."""
    name = hashlib.sha256(f"{build.image_id} {_NODES_OWN.pattern}".encode()).hexdigest()
    path = settings.cache_dir("downloads") / f"{name}.tar"
    with build_lock(path.name):
        if not path.exists():
            log.info("Packing %s for the upgrade (once)", build.release.version)
            _export(runtime, build.image_id, path.with_suffix(".part"))
            path.with_suffix(".part").replace(path)
    return path


def _export(runtime: Runtime, image_id: str, path: Path) -> None:
    with tempfile.TemporaryFile() as whole:
        with build_container(runtime, image_id, {}) as node:
            for chunk in node.container.export():
                interrupt.check()
                whole.write(chunk)
        whole.seek(0)
        with tarfile.open(fileobj=whole) as source, tarfile.open(path, "w") as tar:
            for entry in source:
                if not _NODES_OWN.match(entry.name):
                    tar.addfile(entry, source.extractfile(entry) if entry.isfile() else None)


def lay_over(node: Node, packed: Path, peers: Iterable[str]) -> None:
    """Replace a node's programs and libraries with those in the archive."""
    # A process from the old base cannot load the new one's resolver, but has the reader of /etc/hosts loaded.
    node.run(f"for h in {' '.join(peers)}; do getent hosts $h; done >> /etc/hosts; {_NOTE_PROGRAMS}").check(
        f"preparing {node.name}"
    )
    node.unpack(packed)
    # Whatever was not just written belongs to the old release alone. Python would import even an empty folder.
    staying = " ".join(f"-path {folder} -prune -o" for folder in (AGENT, *(f"/{each}" for each in _STAYING)))
    node.run(
        f"find /usr /opt /etc/ld.so.* {staying} ! -type d ! -name docker-init ! -name ld.so.preload "
        f"! -cnewer {_MARK} -exec rm -f {{}} + "
        f"&& find /usr /opt -path '*-packages/*' -type d -empty -delete && ldconfig && {_KEEP_PATHS}"
    ).check(f"removing the old release from {node.name}")

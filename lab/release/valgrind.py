"""The image for --memcheck: a release's own, with valgrind in a cached layer on top."""

import hashlib
import logging

from lab import settings
from lab.errors import LabError
from lab.release import host_apt
from lab.release.build_container import build_container, build_lock, commit
from lab.release.release import Release
from lab.runtime.labels import LABEL
from lab.runtime.protocol import Runtime

log = logging.getLogger(__name__)


def ensure_layer(runtime: Runtime, release: Release) -> str:
    """Return the id of the release's image with valgrind, building it first unless it is cached."""
    tag = (
        f"batchlab/{release.scheduler}:memcheck-{hashlib.sha256(release.image_id.encode()).hexdigest()[:12]}"
    )
    with build_lock(tag):
        if not runtime.find_image(tag):
            log.info("Adding valgrind to %s %s (once; under a minute)", release.scheduler, release.version)
            with build_container(runtime, release.image_id, {}) as node:
                node.put(host_apt.build_files())
                node.run((settings.PLAYBOOKS / "memcheck.sh").read_text(), timeout=900).check(
                    "installing valgrind"
                )
                commit(node, tag, {f"{LABEL}.layer": "memcheck"})
        if image := runtime.find_image(tag):
            return image.id
    raise LabError(f"the image {tag} was removed while it was needed")

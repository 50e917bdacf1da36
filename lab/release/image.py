"""The image cache: a release is built once, and found again by a hash of everything that went into it."""

import hashlib
import json
import logging
import re
import tempfile
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from lab import schedulers, settings
from lab.errors import InputError, LabError
from lab.node.paths import USER, USER_ID
from lab.release import ansible, base, host_mirrors, spec
from lab.release.build_container import build_container, build_lock, commit, copy_in
from lab.release.sources.existing import ExistingImage
from lab.release.sources.protocol import Source
from lab.release.sources.repository import RepositoryPackages
from lab.runtime.labels import LABEL, LAYER
from lab.runtime.protocol import Image, Runtime
from lab.schedulers.release import Release

log = logging.getLogger(__name__)

# A playbook says that the release itself is unusable by printing this before the reason.
_REFUSAL = re.compile(r"^unusable release: (.*)", re.M)
# Each is a one-line file that the playbook leaves in /etc/batchlab, and becomes a label.
_FACTS = ("version", "platform", "symbols")
_VERSIONS = """. /etc/batchlab/build.sh && refresh_packages && offered=$(wanted_version "$PACKAGE") &&
    echo "versions: $(installed_version "$PACKAGE") $offered"
"""


@dataclass(frozen=True)
class ImageRequest:
    """Names a release as the user asks for it."""

    spec: str
    scheduler: str
    base: str | None = None
    debug: bool = False
    refresh: bool = False
    """Ask a distribution or a registry whether the release has moved on since the image was built."""


def ensure_image(runtime: Runtime, request: ImageRequest) -> Release:
    """Return the release, building its image first unless that is cached."""
    source = spec.parse(runtime, request.spec, schedulers.named(request.scheduler), request.base)
    if request.refresh and isinstance(source, ExistingImage):
        source.pull_again()
    tag = _tag(request, source)
    if not request.refresh and (image := runtime.find_image(tag)):
        return describe(image, tag, request.spec)
    with build_lock(tag):
        cached = runtime.find_image(tag)
        if not cached:
            _build(runtime, request, source, tag)
        elif request.refresh and source.method == "repository" and _has_moved_on(runtime, request, tag):
            _build(runtime, request, source, tag)
            with suppress(LabError):  # another command may have removed it
                for layer in runtime.list_images(f"{LAYER}={cached.id}"):
                    runtime.remove_image(next(iter(layer.tags), layer.id))
                runtime.remove_image(cached.id)
        image = runtime.find_image(tag)
    if image is None:
        raise LabError(f"the image {tag} was removed while it was needed")
    return describe(image, tag, request.spec)


def describe(image: Image, tag: str, named: str | None = None) -> Release:
    """Return the release that an image holds, by its labels. `named` is the spec that the user gave."""

    def label(key: str) -> str:
        return str(image.labels.get(f"{LABEL}.{key}", ""))

    symbols = label("symbols") if label("debug") else None
    return Release(
        label("scheduler"),
        named or label("spec"),
        label("version"),
        label("platform"),
        tag,
        str(image.id),
        symbols,
    )


def _has_moved_on(runtime: Runtime, request: ImageRequest, tag: str) -> bool:
    with build_container(runtime, tag, {}) as node:
        node.put(host_mirrors.build_files())
        said = node.run(_VERSIONS, timeout=600).check(f"asking {request.spec} for today's version")
    installed, offered = re.findall(r"(?m)^versions: (\S+) (\S*)", said)[0]
    if offered and installed != offered:
        log.info("%s has moved from %s to %s", request.spec, installed, offered)
    # A version that was asked for by number, and has been withdrawn, stays in the cache.
    return bool(offered and installed != offered)


def _variables(request: ImageRequest, source: Source) -> dict[str, object]:
    """Return what the image's playbook is told."""
    return {
        "scheduler": request.scheduler,
        "daemons": [daemon.program for daemon in schedulers.named(request.scheduler).daemons.values()],
        "method": source.method,
        "version": source.version if isinstance(source, RepositoryPackages) else "",
        "enterprise_linux": source.enterprise_linux if isinstance(source, RepositoryPackages) else "",
        "debug": request.debug,
        "preload": sorted(map(str, settings.PRELOAD.iterdir())),
        "user": USER,
        "user_id": USER_ID,
    }


def _tag(request: ImageRequest, source: Source) -> str:
    inputs = [source.identity(), request.base, _variables(request, source) | {"preload": None}]
    digest = hashlib.sha256(json.dumps(inputs).encode())
    for file in sorted(
        [*settings.PLAYBOOKS.rglob("*.*"), *settings.PRELOAD.iterdir()], key=lambda file: file.name
    ):
        if file.parent.name not in ("layers", "upgrade"):  # those work on a release's finished image
            digest.update(file.name.encode() + file.read_bytes())
    # Several specs can mean one build, so only a repository's name is safe to show in the tag.
    name = source.name.replace(":", "-") if isinstance(source, RepositoryPackages) else source.method
    return f"batchlab/{request.scheduler}:{name[:60]}-{digest.hexdigest()[:12]}"


def _build(runtime: Runtime, request: ImageRequest, source: Source, tag: str) -> None:
    fitting = source.base()  # even with --base, since looking at the build finds what is wrong with it
    with tempfile.TemporaryDirectory(prefix="batchlab-") as scratch:
        files = source.delivery(Path(scratch))
        base_image = base.ensure_base(runtime, request.base or fitting)
        log.info(
            "Installing %s from %s on %s (once; a minute or two)",
            request.scheduler,
            request.spec,
            request.base or fitting,
        )
        with build_container(runtime, base_image, {}) as node:
            node.put(host_mirrors.build_files())
            copy_in(node, files, "/opt/delivery")
            try:
                ansible.play(runtime, settings.PLAYBOOKS / "image.yml", node, _variables(request, source))
            except ansible.PlaybookError as error:
                if refusal := _REFUSAL.search(error.output):
                    raise InputError(f"cannot use {request.spec}: {refusal[1].strip()}") from error
                raise LabError(f"could not build an image of {request.spec}: {error}") from error
            facts = node.run(f"cd /etc/batchlab && cat {' '.join(_FACTS)}").check("reading the version")
            labels = dict(zip(_FACTS, facts.splitlines(), strict=True))
            labels |= {
                "scheduler": request.scheduler,
                "spec": request.spec,
                "debug": "1" if request.debug else "",
            }
            log.debug("Saving the image")
            commit(node, tag, {f"{LABEL}.{key}": value for key, value in labels.items()})

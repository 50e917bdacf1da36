"""The image cache: a release is built once, and found again by a hash of everything that went into it."""

import hashlib
import json
import logging
import re
from dataclasses import asdict

from lab import settings
from lab.errors import InputError, LabError
from lab.pool.engine import LABEL
from lab.release import ansible, base, host_apt, spec
from lab.release.release import Release
from lab.release.sources.protocol import Recipe
from lab.release.workbench import commit, sole_builder, workbench
from lab.schedulers.protocol import USER, USER_ID

log = logging.getLogger(__name__)

# A playbook says that the release itself is unusable by printing this before the reason.
_REFUSAL = re.compile(r"^unusable release: (.*)", re.M)


def obtain(release_spec: str, scheduler: str) -> Release:
    recipe = spec.parse(release_spec).recipe(scheduler)
    tag = _tag(scheduler, recipe)
    with sole_builder(tag):
        if not base.find(tag):
            _build(release_spec, scheduler, recipe, tag)
    image = base.find(tag)
    if image is None:
        raise LabError(f"the image {tag} was removed while it was needed")
    version, platform = (image.labels[f"{LABEL}.{key}"] for key in ("version", "platform"))
    return Release(scheduler, release_spec, version, platform, tag, str(image.id))


def _tag(scheduler: str, recipe: Recipe) -> str:
    digest = hashlib.sha256(json.dumps([scheduler, asdict(recipe), USER, USER_ID]).encode())
    for file in sorted(settings.PLAYBOOKS.rglob("*.*")):
        digest.update(file.name.encode() + file.read_bytes())
    return f"batchlab/{scheduler}:{re.sub(r'[^a-z0-9.]+', '-', recipe.base)[-60:]}-{digest.hexdigest()[:12]}"


def _build(release_spec: str, scheduler: str, recipe: Recipe, tag: str) -> None:
    base_image = base.obtain(recipe.base)
    log.info("Installing %s from %s (once; a minute or two)", scheduler, release_spec)
    with workbench(base_image, {}) as node:
        node.put(host_apt.build_files())
        variables = {
            "scheduler": scheduler,
            "method": recipe.method,
            "user": USER,
            "user_id": USER_ID,
        }
        try:
            ansible.play(settings.PLAYBOOKS / "image.yml", node, variables)
        except ansible.PlaybookError as error:
            if refusal := _REFUSAL.search(error.output):
                raise InputError(f"cannot use {release_spec}: {refusal[1].strip()}") from error
            raise LabError(f"could not build an image of {release_spec}: {error}") from error
        facts = node.run("cat /etc/batchlab/version /etc/batchlab/platform").check("reading the version")
        version, platform = facts.splitlines()
        log.debug("Saving the image")
        labels = {"scheduler": scheduler, "spec": release_spec, "version": version, "platform": platform}
        commit(node, tag, {f"{LABEL}.{key}": value for key, value in labels.items()})

"""Keeps the builds that a later nightly run compares with, since a repository no longer has them by then."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace

from lab.errors import LabError
from lab.runtime.labels import LABEL, LAYER
from lab.runtime.protocol import Images
from lab.schedulers.release import Release

# With a slash in it, a name would be taken for a registry's.
NAME = "batchlab-kept"


def keep(runtime: Images, owner: str, releases: Iterable[Release]) -> None:
    """Keep these builds for an owner, in place of those that it kept before."""
    wanted = {_tag(owner, release): release.image_id for release in releases}
    for tag, image_id in wanted.items():
        runtime.tag_image(image_id, tag)
    for image in runtime.list_images(LABEL):
        for tag in image.tags:
            if tag.startswith(f"{NAME}:{owner}-") and tag not in wanted:
                if len(image.tags) == 1:
                    remove_layers_on(runtime, image.id)
                runtime.remove_image(tag)


def find(runtime: Images, owner: str, release: Release) -> Release | None:
    """Return an earlier build under a spec that still means it, if the engine has it."""
    if not runtime.find_image(release.image_id):
        return None
    runtime.tag_image(release.image_id, tag := _tag(owner, release))
    return replace(release, spec=f"image:{tag}", image=tag)


def remove_layers_on(runtime: Images, image_id: str) -> None:
    """Remove the images that add a component or a package to a release's."""
    with suppress(LabError):  # another command may have removed them
        for each in runtime.list_images(f"{LAYER}={image_id}"):
            runtime.remove_image(next(iter(each.tags), each.id))


def _tag(owner: str, release: Release) -> str:
    return f"{NAME}:{owner}-{release.image_id.rpartition(':')[2][:12]}"

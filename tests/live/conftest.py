import secrets

import pytest
from support import ENGINE, batchlab

from lab.release import image
from lab.release.build_container import build_container, commit


@pytest.fixture
def unbuilt():
    """The spec of a release that is in no cache, and quick to build."""
    tag = f"batchlab-test:{secrets.token_hex(4)}"
    with build_container(
        ENGINE, image.ensure_image(ENGINE, image.ImageRequest("debian:trixie", "slurm")).image, {}
    ) as node:
        commit(node, tag, {"batchlab.spec": ""})
    yield f"image:{tag}"
    batchlab("clean", "--images", "--release", f"image:{tag}")
    ENGINE.client.api.remove_image(tag)

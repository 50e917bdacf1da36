import secrets

import pytest
from support import batchlab

from lab.pool import engine
from lab.release import image
from lab.release.workbench import commit, workbench


@pytest.fixture
def unbuilt():
    """The spec of a release that is in no cache, and quick to build."""
    tag = f"batchlab-test:{secrets.token_hex(4)}"
    with workbench(image.obtain(image.Order("debian:trixie", "slurm")).image, {}) as node:
        commit(node, tag, {"batchlab.spec": ""})
    yield f"image:{tag}"
    batchlab("clean", "--images", "--release", f"image:{tag}")
    engine.client().api.remove_image(tag)

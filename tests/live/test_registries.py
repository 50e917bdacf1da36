"""Pulls from Debian's docker-registry on loopback."""

import io
import tarfile

import pytest
import stand_ins
from support import ENGINE

from lab.errors import InputError, LabError
from lab.release import base
from lab.release.sources.existing import ExistingImage
from lab.runtime.connection import connect
from lab.runtime.labels import LABEL

pytestmark = pytest.mark.engine


@pytest.fixture
def registry(tmp_path, monkeypatch):
    if not ENGINE.address.startswith("unix://"):
        pytest.skip("the engine is not on this machine")
    monkeypatch.setenv("BATCHLAB_OFFLINE", "0")
    with stand_ins.registry(tmp_path) as address:
        yield f"{address}/lab"
    for each in ENGINE.list_images(f"{LABEL}.test={tmp_path.name}"):
        ENGINE.client.api.remove_image(each.id, force=True)


def push(repository, tmp_path, text):
    """Put an image with one file into the registry, and leave the engine's tag as it was."""
    with tarfile.open(tmp_path / "root.tar", "w") as tar:
        tar.addfile(tarfile.TarInfo(text), io.BytesIO())
    made = ENGINE.import_image(tmp_path / "root.tar", {LABEL: "1", f"{LABEL}.test": tmp_path.name})
    api, before = ENGINE.client.api, ENGINE.find_image(f"{repository}:lts")
    api.tag(made, repository, "lts")
    assert "error" not in api.push(repository, "lts")
    api.remove_image(made, force=True)
    if before:
        api.tag(before.id, repository, "lts")
    return made


def test_a_moving_tag_is_pulled_again_when_asked(registry, tmp_path):
    first, source = push(registry, tmp_path, "first"), ExistingImage(ENGINE, f"{registry}:lts")
    assert source.identity() == first
    second = push(registry, tmp_path, "second")
    assert source.identity() == first
    source.pull_again()
    assert source.identity() == second


def test_a_wrong_tag_and_a_missing_credential_helper_are_named(registry, tmp_path, monkeypatch):
    push(registry, tmp_path, "first")
    with pytest.raises(InputError, match="the registry has no image"):
        base.ensure_base(ENGINE, f"{registry}:ltz")
    monkeypatch.setenv("DOCKER_CONFIG", str(tmp_path))
    monkeypatch.setenv("DOCKER_HOST", ENGINE.address)
    (tmp_path / "config.json").write_text('{"credsStore": "absent"}')
    with pytest.raises(LabError, match=r"docker-credential-absent.*credsStore"):
        base.ensure_base(connect(), f"{registry}:lts")

"""A pytest plugin that gets the engine ready for the tests marked `engine`, or says why they cannot run."""

import os
import warnings

import pytest

from lab import settings
from lab.errors import LabError
from lab.release import base
from lab.release.build_container import build_lock
from lab.runtime.connection import connect

SUITES = ("trixie", "bookworm", "bullseye", "sid")
"""These are the Debian suites that the tests build on."""
_MAY_PULL = pytest.StashKey[bool]()


def pytest_addoption(parser):
    parser.addoption("--require-engine", action="store_true", help="Fail at once if no engine answers.")


def pytest_configure(config):
    # A result must not depend on what a vendor publishes today. So the tests themselves run offline, and only their
    # bases are pulled. xdist's workers inherit the variable, and are told what the user had chosen.
    worker = getattr(config, "workerinput", {})
    config.stash[_MAY_PULL] = worker.get("may_pull", not settings.offline())
    os.environ["BATCHLAB_OFFLINE"] = "1"
    if config.getoption("require_engine") and (trouble := trouble_with_the_engine()):
        pytest.exit(f"No test was run: {trouble}\n`make test-fast` runs the tests that need no engine.", 1)


@pytest.hookimpl(optionalhook=True)
def pytest_configure_node(node):
    node.workerinput["may_pull"] = node.config.stash[_MAY_PULL]


def pytest_runtest_setup(item):
    if not item.get_closest_marker("engine"):
        return
    if trouble := trouble_with_the_engine():
        pytest.skip(trouble)
    if item.config.stash[_MAY_PULL]:
        item.config.stash[_MAY_PULL] = False
        pull_missing_bases(connect())


def trouble_with_the_engine():
    try:
        connect().info()
    except LabError as error:
        return str(error)
    return None


def pull_missing_bases(runtime):
    """Pull the bases that the engine lacks. Any that cannot be pulled is bootstrapped when a test needs it."""
    with pytest.MonkeyPatch.context() as patch, build_lock("the-tests-bases"):
        patch.delenv("BATCHLAB_OFFLINE")
        for name in (f"debian:{suite}" for suite in SUITES):
            if runtime.find_image(name) or runtime.find_image(base.bootstrapped_tag(name)):
                continue
            try:
                base.pull(runtime, name)
            except LabError as error:
                warnings.warn(f"{name} was not pulled: {error}", stacklevel=1)
                if isinstance(error, base.NoRegistry):
                    return

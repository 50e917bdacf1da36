"""The test suite cannot pass by leaving tests out."""

import os
import re
import subprocess
import sys
from types import SimpleNamespace

import pytest
from engine_setup import SUITES, pull_missing_bases
from support import ROOT

from lab.runtime.protocol import Refused

LIVE_TEST = "tests/live/test_release_sources.py::test_a_folder_of_debs"
PYTEST = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider"]


def without_an_engine(*command, ci="", cwd=ROOT):
    variables = {"DOCKER_HOST": f"unix://{ROOT}/no-engine.sock", "CI": ci, "PYTHONPATH": str(ROOT / "tests")}
    options = {"cwd": cwd, "env": os.environ | variables, "text": True, "timeout": 300}
    return subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, **options)


def test_make_test_says_that_there_is_no_engine_and_fails():
    ran = without_an_engine("make", "test", "INSTALLED=", f"BIN={os.path.dirname(sys.executable)}")
    assert ran.returncode != 0
    assert re.search("No test was run: .*no-engine.sock", ran.stdout), ran.stdout


@pytest.mark.parametrize(("ci", "status", "outcome"), [("", 0, "1 skipped"), ("true", 1, "1 error")])
def test_without_an_engine_a_live_test_skips_and_says_why_but_fails_in_ci(ci, status, outcome):
    ran = without_an_engine(*PYTEST, LIVE_TEST, ci=ci)
    assert (ran.returncode, outcome in ran.stdout, "no-engine.sock" in ran.stdout) == (status, True, True)


@pytest.mark.parametrize(
    ("file", "body", "passes"),
    [
        (
            "test_registries.py",
            "def test_it(): pytest.skip('only root can give an engine a small disk')",
            True,
        ),
        ("test_other.py", "def test_it(): pytest.skip('only root can give an engine a small disk')", False),
        ("test_registries.py", "@pytest.mark.skipif(True, reason='no gcc')\ndef test_it(): pass", False),
        ("test_other.py", "pytest.importorskip('no_such_library')", False),
        ("test_other.py", "@pytest.mark.xfail\ndef test_it(): assert False", False),
    ],
)
def test_ci_fails_on_a_skip_that_is_not_listed(tmp_path, file, body, passes):
    (tmp_path / file).write_text(f"import pytest\n{body}\ndef test_another(): pass\n")
    ran = without_an_engine(*PYTEST, "-p", "listed_skips", ci="true", cwd=tmp_path)
    assert (ran.returncode == 0, "may be skipped only if" not in ran.stdout) == (passes, passes), ran.stdout


def test_each_suite_that_a_live_test_names_is_pulled():
    files = [*ROOT.glob("tests/live/*.py"), *ROOT.glob("tests/fixtures/components/*.yaml")]
    spec = re.compile(r"debian:(stretch|buster|bullseye|bookworm|trixie|forky|duke|sid)\b")
    named = {suite for file in files for suite in spec.findall(file.read_text())}
    assert "trixie" in named and named <= set(SUITES)


def test_with_no_registry_one_pull_is_tried_and_the_tests_go_on_offline():
    asked = []

    def refuse(name, _):
        asked.append(name)
        raise Refused("dial tcp: lookup registry: no such host")

    engine = SimpleNamespace(find_image=lambda tag: tag == "batchlab/base:debian-trixie", pull_image=refuse)
    with pytest.warns(UserWarning, match="debian:bookworm was not pulled"):
        pull_missing_bases(engine)
    assert (asked, os.environ["BATCHLAB_OFFLINE"]) == (["debian:bookworm"], "1")

"""batchlab in a new environment, with no checkout in sight."""

import json
import shutil
import subprocess
import sys

import pytest
from support import ROOT

pytestmark = pytest.mark.engine


def run(*command, cwd):
    ran = subprocess.run(command, cwd=cwd, capture_output=True, text=True, timeout=900)
    assert ran.returncode == 0, ran.stdout + ran.stderr
    return ran.stdout


def wheel(source):
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", "..", ".", cwd=source)
    [built] = source.parent.glob("*.whl")
    return built


def git_url(source):
    run("git", "init", cwd=source)
    run("git", "add", ".", cwd=source)
    run("git", "-c", "user.name=A", "-c", "user.email=a@example.org", "commit", "-m", "All", cwd=source)
    return f"git+{source.as_uri()}"


@pytest.mark.parametrize("package", [wheel, pytest.param(git_url, marks=pytest.mark.slow)])
def test_an_installed_batchlab_reproduces_a_case(package, tmp_path, monkeypatch):
    monkeypatch.delenv("PYTHONPATH", raising=False)
    source = shutil.copytree(
        ROOT, tmp_path / "source", ignore=shutil.ignore_patterns(".*", "runs", "__pycache__")
    )
    run(sys.executable, "-m", "venv", "venv", cwd=tmp_path)
    run("venv/bin/pip", "install", "--no-compile", package(source), cwd=tmp_path)
    shutil.rmtree(source)
    result = json.loads(run("venv/bin/batchlab", "repro", "parallel-nonexistent", "--json", cwd=tmp_path))
    assert result["verdict"] == "reproduced"

"""The tutorial's commands print what it says."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from support import ROOT, batchlab

pytestmark = pytest.mark.engine

POOL = r"htcondor-[0-9a-f]{6}"
# These differ from one run to the next.
VARYING = rf"{POOL}|runs/\S+|in [\d.]+ s|^\S+ \S+ \(pid:\d+\)|x86_64|aarch64"


def pattern_of(shown):
    lines = re.sub(VARYING, "", shown, flags=re.M).splitlines(keepends=True)
    return "".join(r"(?:.*\n)*" if line == "...\n" else re.escape(line) for line in lines)


def test_each_command_prints_what_the_tutorial_shows(tmp_path):
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    blocks = "".join(re.findall(r"```\n(.*?)```", (ROOT / "docs/tutorial.md").read_text(), re.S))
    examples = [each.split("\n", 1) for each in re.split(r"^\$ ", blocks, flags=re.M)[1:]]
    path = f"{Path(sys.executable).parent}:{os.environ['PATH']}"
    environment, pool = os.environ | {"PATH": path, "BATCHLAB_RUNS": "runs"}, ""
    assert len(examples) > 5
    try:
        for command, shown in examples:
            ran = subprocess.run(
                re.sub(POOL, pool, command),
                shell=True,
                cwd=tmp_path,
                env=environment,
                capture_output=True,
                text=True,
            )
            pool = pool or "".join(re.findall(POOL, ran.stdout)[:1])
            printed = re.sub(VARYING, "", ran.stdout.lstrip("\n"), flags=re.M)
            assert ran.returncode == (1 if " triage " in command else 0), ran.stderr
            assert re.fullmatch(pattern_of(shown), printed), f"{command} printed:\n{ran.stdout}"
    finally:
        if pool:
            batchlab("down", pool)

"""The commands of the guides print what the guides show."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from guides import GUIDES, examples_in, shows
from support import ROOT, batchlab, skip_unless_sid_is_built

POOL = r"htcondor-[0-9a-f]{6}"
TAKES_MINUTES = r"batchlab (compare|upgrade) | --site "
NEEDS_NO_ENGINE = r"batchlab (triage|bundle) "
BAD_NEWS = r"DIFFERENT|NO-GO|NEVER STARTS|\d+ distinct failure"


def sections():
    """Each section of a guide stands by itself, so that a slow one does not hold back the others."""
    for guide in GUIDES:
        for text in re.split(r"(?m)^(?=## )", guide.read_text()):
            commands = [command for command, _ in examples_in(text)]
            marks = [pytest.mark.slow] if any(re.search(TAKES_MINUTES, each) for each in commands) else []
            if not all(re.match(NEEDS_NO_ENGINE, each) for each in commands):
                marks.append(pytest.mark.engine)
            if commands:
                heading = text.partition("\n")[0].lstrip("# ")
                yield pytest.param(text, id=f"{guide.stem}: {heading}", marks=marks)


@pytest.mark.parametrize("section", list(sections()))
def test_each_command_prints_what_the_guide_shows(tmp_path, section):
    examples = examples_in(section)
    if any("debian:sid" in command for command, _ in examples):
        skip_unless_sid_is_built("htcondor")
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    path = f"{Path(sys.executable).parent}:{os.environ['PATH']}"
    environment, pool = os.environ | {"PATH": path, "BATCHLAB_RUNS": "runs"}, ""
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
            if command.startswith("batchlab up "):
                pool = "".join(re.findall(POOL, ran.stdout)[:1])
            assert ran.returncode == (1 if re.match(BAD_NEWS, shown) else 0), ran.stdout + ran.stderr
            assert shows(shown, ran.stdout), f"{command} printed:\n{ran.stdout}"
    finally:
        if pool:
            batchlab("down", pool)

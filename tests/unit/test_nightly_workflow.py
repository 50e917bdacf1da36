"""What the GitHub workflow of the nightly run publishes. Its scripts run here on a stored night."""

import os
import shlex
import subprocess

import pytest
import yaml
from nights import bug, in_turn, night, other_crash
from support import COMMAND, ROOT

from lab.campaign import baseline

[JOB] = yaml.safe_load((ROOT / ".github/workflows/nightly.yml").read_text())["jobs"].values()


def test_evidence_is_uploaded_only_from_a_private_repository():
    uploads = [step for step in JOB["steps"] if "upload" in step.get("uses", "")]
    assert [step["if"] for step in uploads] == ["${{ always() && env.PRIVATE == 'true' }}"]
    assert JOB["env"]["PRIVATE"] == "${{ github.event.repository.private == true }}"


@pytest.mark.parametrize("private", [True, False])
def test_only_a_private_repository_says_what_failed(runtime, tmp_path, private):
    in_turn(runtime, [other_crash])
    result = night(runtime, tmp_path, bug(tmp_path))
    (program := tmp_path / ".venv/bin/batchlab").parent.mkdir(parents=True)
    program.write_text(
        f"#!/bin/sh\necho munged >&2\nexec {shlex.join([*COMMAND, 'show', str(result.run_dir)])}\n"
    )
    program.chmod(0o755)
    variables = os.environ | {"PRIVATE": str(private).lower(), "HUNT": "0", "GITHUB_STEP_SUMMARY": "summary"}
    ran = [
        subprocess.run(
            ["bash", "-ec", step["run"]], cwd=tmp_path, env=variables, capture_output=True, text=True
        )
        for step in JOB["steps"]
        if "baseline.json" in step.get("run", "")
    ]
    assert [each.returncode for each in ran] == [1, 0]
    printed, kept = ran[0].stdout + ran[0].stderr, tmp_path / "baseline.json"
    assert ("munged" in printed, "munged" in kept.read_text()) == (private, private)
    [entry] = baseline.read(kept).values()
    assert entry.findings[0].id in printed and result.headline in printed

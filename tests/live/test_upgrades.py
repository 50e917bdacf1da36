"""Rehearsals on real pools."""

import re
import shutil
import socket
from pathlib import Path

import pytest
from support import ROOT, batchlab, left_by

pytestmark = pytest.mark.engine

EXAMPLES = ROOT / "examples"


def upgrade(old, new, *arguments):
    ran = batchlab(
        "upgrade", "--no-vm", "--from", f"debian:{old}", "--to", f"debian:{new}", *arguments, "--json"
    )
    assert left_by(ran.pid) == []
    return ran


def passed(ran, stage):
    return {
        check["name"] for check in ran.json["checks"] if check["stage"].startswith(stage) and check["passed"]
    }


@pytest.mark.slow
def test_htcondor_with_a_sites_config_and_jobs_is_go():
    site = EXAMPLES / "htcondor"
    ran = upgrade("trixie", "trixie", "--site", site / "site", "--jobs-from", site / "jobs", "--no-rollback")
    assert (ran.status, ran.json["decision"]) == (0, "go"), ran.json["reasons"]
    assert {"every node came back", "idle jobs start", "the history is intact"} <= passed(ran, "submit")
    assert "the site's jobs do as before" in passed(ran, "after the upgrade")
    assert not [warning for warning in ran.json["warnings"] if "wrapped.sub" in warning]
    assert batchlab("show", ran.json["run_dir"], "--json").json == ran.json


def test_slurm_across_too_many_releases_is_no_go_for_three_reasons_and_has_a_way_back(tmp_path):
    site = shutil.copytree(EXAMPLES / "slurm/site", tmp_path / "site")
    lines = (site / "slurm.conf").read_text().splitlines(keepends=True)
    # With a slurmdbd, the database's schema would end the rehearsal before the controller's state is read.
    without_accounting = "".join("\n" if line.startswith("Accounting") else line for line in lines)
    (site / "slurm.conf").write_text(without_accounting + "AccountingStoragePass=hunter2\n")
    options = ["--site", site, "--jobs-from", EXAMPLES / "slurm/jobs", "--case", "slurm-preempt-params-order"]
    ran = upgrade("bookworm", "trixie", "--scheduler", "slurm", *options)
    jump, plugin, state = ran.json["reasons"]
    assert "across at most 3" in jump
    assert (ran.status, "slurm.conf:10" in plugin, "select/cons_res" in plugin) == (1, True, True)
    assert "incompatible version" in state
    assert "ended at the manager stage" in str(ran.json["warnings"])
    assert {"held jobs stay held", "new jobs run", "the site's jobs do as before"} <= passed(
        ran, "after the rollback"
    )
    [bug] = ran.json["bugs"]
    assert (bug["move"], bug["exposed"], bug["evidence"][:10]) == ("brings in", False, "reproduced")
    assert not [file for file in Path(ran.json["run_dir"]).rglob("*.*") if b"hunter2" in file.read_bytes()]


def test_a_playbook_is_applied_and_reaches_nothing_but_the_lab(tmp_path):
    listener = socket.create_server(("127.0.0.1", 0))
    listener.setblocking(False)
    (tmp_path / "site.yml").write_text(f"""
- hosts: all
  become: true
  tasks:
    - copy: {{dest: /etc/slurm/slurm.conf, content: "SlurmctldHost=head.example.org\\nMaxJobCount=5000\\n"}}
      notify: restart
    - {{name: here, command: touch {tmp_path}/touched, delegate_to: localhost}}
    - name: elsewhere
      command: "true"
      delegate_to: head
      vars: {{ansible_connection: ssh, ansible_host: 127.0.0.1, ansible_port: {listener.getsockname()[1]}}}
  handlers:
    - {{name: restart, ansible.builtin.systemd: {{name: slurmd, state: restarted}}}}
- {{name: storage, hosts: filers, tasks: []}}
""")
    (jobs := tmp_path / "jobs").mkdir()
    (jobs / "input").write_text("data\n")
    (jobs / "plain.sbatch").write_bytes(b"#!/bin/sh\r\n#SBATCH --export=NONE\r\ngrep data input\r\n")
    options = ["--playbook", tmp_path / "site.yml", "--jobs-from", jobs, "--no-rollback"]
    ran = upgrade("trixie", "trixie", "--scheduler", "slurm", *options)
    assert ran.json.get("decision") == "go", ran.out
    assert "plain.sbatch" not in str(ran.json["warnings"])
    assert (ran.json["coverage"]["in_force"], ran.json["site_work"]["jobs"]["worked"]) == (1, 1)
    assert {each["subject"] for each in ran.json["not_rehearsed"]} == {
        "task 'here'",
        "task 'restart'",
        "play 'storage'",
    }
    assert not (tmp_path / "touched").exists()
    with listener, pytest.raises(BlockingIOError):
        listener.accept()


def test_a_setting_that_the_old_release_refuses_is_named_with_its_line(tmp_path):
    (tmp_path / "slurm.conf").write_text("KillWait=5\nSelektType=select/linear\n")
    ran = upgrade("trixie", "trixie", "--scheduler", "slurm", "--site", tmp_path)
    assert ran.status == 2
    assert re.search(r"slurm.conf:2: with this SelektType", ran.err)

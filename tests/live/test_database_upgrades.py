"""Upgrades with slurmdbd, on real daemons. incidents.md numbers the incidents."""

from pathlib import Path

import pytest
import upgrade_inputs
from support import batchlab, skip_unless_sid_is_built

pytestmark = pytest.mark.engine

ACCOUNTING = "AccountingStorageType=accounting_storage/slurmdbd\nAccountingStorageEnforce=associations,qos\n"


@pytest.fixture
def upgrade(tmp_path):
    def run(old, new, files, *arguments):
        for name, text in files.items():
            (tmp_path / name).parent.mkdir(exist_ok=True)
            (tmp_path / name).write_text(text)
        releases = ["--scheduler", "slurm", "--from", f"debian:{old}", "--to", f"debian:{new}"]
        site = ["--site", tmp_path / "site", "--case", "slurm-reservation-comma"]
        return batchlab("upgrade", "--no-vm", *releases, *site, *arguments, "--json")

    return run


def changed(result, topic):
    changes = (each for each in result["behaviour_changes"] if each["topic"] == topic)
    return {each["name"]: (each["before"], each["after"]) for each in changes if each["change"] != "new"}


@pytest.mark.slow
def test_a_site_with_a_dump_gpus_and_a_backup_is_go_and_hears_of_incidents_10_and_13(upgrade, tmp_path):
    dump = upgrade_inputs.dump("bullseye", 5000, tmp_path)
    config = f"SlurmctldHost=a\nSlurmctldHost=b\nGresTypes=gpu\nStateSaveLocation=/srv/state\n{ACCOUNTING}"
    options = ["--database", dump, "--job-option=--account=heron", "--job-option=--qos=long"]
    result = upgrade("bullseye", "bookworm", {"site/slurm.conf": config}, *options).json
    assert result["decision"] == "go", result["reasons"]
    assert [step["role"] for step in result["steps"]] == ["database", "manager", "worker", "all"]
    assert result["steps"][0]["conversion_seconds"] > 0
    compared = [check["detail"] for check in result["checks"] if "records are as before" in check["name"]]
    assert [5000 < int(detail.split()[0]) < 5100 for detail in compared] == [True, True]
    assert changed(result, "a step's allocation")["CPUs"] == ("2", "1")
    assert changed(result, "a waiting job's record")["TresPerNode"] == ("gpu:1", "gres:gpu:1")
    assert upgrade_inputs.PRIVATE_NAME not in str(result) + Path(result["run_dir"], "report.html").read_text()


def test_a_dump_that_does_not_load_is_refused_without_its_rows(upgrade, tmp_path):
    files = {
        "site/slurm.conf": ACCOUNTING,
        "dump.sql": "CREATE TABLE t (a int);\nINSERT INTO t VALUES ('zebedee' 1);\n",
    }
    ran = upgrade("trixie", "trixie", files, "--database", tmp_path / "dump.sql")
    assert (ran.status, "ERROR 1064 at line 2" in ran.err, "zebedee" in ran.err) == (2, True, False), ran.err


@pytest.mark.slow
def test_incident_3_a_conversion_that_outlasts_its_unit(upgrade):
    files = {"site/slurm.conf": ACCOUNTING, "site/slurmdbd.service": "[Service]\nTimeoutStartSec=100ms\n"}
    result = upgrade("bullseye", "bookworm", files).json
    [reason] = result["reasons"]
    assert (result["decision"], "slurmdbd.service:2" in reason) == ("no-go", True)


@pytest.mark.slow
def test_incidents_11_and_12_json_changes_shape_and_a_script_gets_an_error(upgrade, tmp_path):
    skip_unless_sid_is_built("slurm")
    files = {
        "site/slurm.conf": ACCOUNTING,
        "scripts/usage.sh": "#!/bin/sh\nsacct --json=v0.0.40 | grep job_id\n",
    }
    result = upgrade("trixie", "sid", files, "--scripts", tmp_path / "scripts").json
    assert changed(result, "the output of `squeue --json`"), result["reasons"]
    assert [reason for reason in result["reasons"] if "usage.sh" in reason and "v0.0.40" in reason]

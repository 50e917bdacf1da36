"""`up --site` and `repro --site`, on real pools."""

import pytest
from fake_upgrade import write_files
from support import batchlab

pytestmark = pytest.mark.engine

SECRET = "FAKEsecret4711x"


def stored(folder):
    return b"".join(path.read_bytes() for path in folder.rglob("*") if path.is_file()).decode(
        errors="replace"
    )


def test_a_case_runs_under_the_sites_config(write_case, tmp_path, runs):
    config = "SlurmctldHost=head.example.org\nMaxArraySize=7\n"
    config += "NodeName=c[1-9] CPUs=8\nPartitionName=all Nodes=ALL Default=YES\n"
    site = write_files(tmp_path / "site", {"slurm.conf": config})
    case = write_case(
        """
        pool: {workers: 1}
        steps: [{run: srun true}]
        witness: {run: "scontrol show config | grep -E '^MaxArraySize += 7$'", timeout: 5}
        settle: 0
        """,
        "slurm",
    )
    ran = batchlab("repro", case, "--release", "debian:trixie", "--site", site, "--json")
    assert (ran.status, ran.json["verdict"]) == (0, "clean")
    assert "Of the site's 4 settings" in ran.json["notes"][-1]
    assert "MaxArraySize=7" not in stored(runs)


def test_a_pool_that_is_left_up_has_the_site_and_keeps_its_secrets_out_of_later_runs(
    write_case, tmp_path, runs
):
    config = f"CONDOR_HOST = cm.example.org\nMAX_JOBS_PER_OWNER = 3\nVAULT_PASSWORD = {SECRET}\n"
    site = write_files(tmp_path / "site", {"config.d/10-site.conf": config})
    pool = batchlab("up", "--release", "debian:trixie", "--site", site, "--workers", 1, "--json").json["pool"]
    case = write_case(
        """
        steps: [{run: condor_config_val VAULT_PASSWORD}]
        witness: {run: condor_config_val -schedd MAX_JOBS_PER_OWNER | grep -x 3, timeout: 5}
        settle: 0
        """
    )
    try:
        ran = batchlab("repro", case, "--pool", pool, "--json")
    finally:
        batchlab("down", pool)
    assert (ran.status, ran.json["verdict"]) == (0, "clean")
    assert [text for text in (SECRET, "MAX_JOBS_PER_OWNER = 3", "[removed") if text in stored(runs)] == [
        "[removed"
    ]

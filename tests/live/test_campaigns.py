"""matrix, nightly, bisect and the pytest plugin, mostly on Slurm, whose pools are the quicker."""

import shutil
import signal
from xml.etree import ElementTree

import pytest
from support import ENGINE, ROOT, batchlab, finish, left_by, pytest_in, start, wait_for_progress

pytestmark = pytest.mark.engine

CASES = ["--case", "slurm-partition-bad-qos", "--case", "slurm-reservation-comma"]
RELEASES = ["--release", "debian:bookworm", "--release", "debian:trixie"]


def verdicts(ran):
    return [(cell["case"], cell["version"], cell["verdict"]) for cell in ran.json["cells"]]


def test_two_shards_merged_equal_a_whole_run_that_was_interrupted_and_resumed(tmp_path):
    whole = ["matrix", *CASES, *RELEASES, "--json"]
    process = start(*whole, "--jobs", "1")
    wait_for_progress(process, "1/4")
    process.send_signal(signal.SIGINT)
    assert (finish(process).status, left_by(process.pid)) == (130, [])
    resumed = batchlab(*whole)
    assert (resumed.status, resumed.err.count("from before the interruption")) == (0, 1)
    assert sorted(verdict for _, _, verdict in verdicts(resumed)) == ["clean", "clean", "clean", "reproduced"]

    for shard in [start(*whole, "--shard", f"{number}/2", "--out", tmp_path / "made") for number in (1, 2)]:
        assert len(finish(shard).json["cells"]) == 2
    moved = shutil.move(tmp_path / "made", tmp_path / "fetched")
    merged = batchlab("report", moved, "--json", "--html", tmp_path / "page.html")
    assert (merged.status, verdicts(merged)) == (0, verdicts(resumed))
    assert "<mark>" in (tmp_path / "page.html").read_text()


def test_a_broken_release_stops_nothing_and_an_inconclusive_trial_is_retried(write_case):
    case = write_case("pool: {workers: 1}\nsteps: [{run: 'false'}]", "slurm")
    ran = batchlab(
        "matrix", "--case", case, "--release", "/no/such/build", "--release", "debian:trixie", "--json"
    )
    broken, tried = ran.json["cells"]
    assert (ran.status, broken["version"], "unknown release" in broken["reason"]) == (125, None, True)
    assert (len(tried["trials"]), len(tried["retried"])) == (1, 1)


def test_a_night_reports_a_regression_when_its_release_moves_to_an_affected_build(tmp_path):
    from lab.release import image

    def night(suite):
        ENGINE.client.api.tag(
            image.ensure_image(ENGINE, image.ImageRequest(f"debian:{suite}", "slurm")).image, moving
        )
        return batchlab(
            "nightly", *CASES[:2], "--release", f"image:{moving}", "--markdown", tmp_path / "summary.md"
        )

    moving = f"batchlab-test-{tmp_path.parent.parent.name[-8:].strip('-_')}"
    try:
        assert [night(suite).status for suite in ("bookworm", "trixie")] == [0, 1]
    finally:
        batchlab("clean", "--images", "--release", f"image:{moving}")
        ENGINE.client.api.remove_image(moving)
    assert (tmp_path / "summary.md").read_text().startswith("## FAILED: 1 regression, 1 new version")


def test_a_night_does_not_rebuild_a_release_that_has_not_moved():
    images = [batchlab("nightly", *CASES[:2], "--release", "debian:trixie", "--json") for _ in range(2)]
    assert "Installing" not in images[1].err
    assert (images[1].status, images[1].json["changes"]) == (0, [])


def test_bisect_finds_where_a_bug_came_in():
    found = batchlab(
        "bisect",
        "slurm-partition-bad-qos",
        *RELEASES[2:],
        *RELEASES[:2],
        "--release",
        "~nobody's/build",
        "--json",
    ).json
    assert (found["last_clean"], found["first_affected"], found["first_clean"]) == (
        "22.05.8",
        "24.11.5",
        None,
    )
    assert found["confidence"] >= 0.95
    assert found["releases"][2]["state"] == "skipped"
    assert (
        batchlab("repro", "slurm-partition-bad-qos", "--release", "debian:trixie", "--git-bisect").status == 1
    )


def test_a_sites_own_tests_use_case_files_and_the_fixture(tmp_path):
    shutil.copy(ROOT / "cases/slurm/slurm-partition-bad-qos.yaml", tmp_path)
    shutil.copy(ROOT / "examples/test_site.py", tmp_path)
    (tmp_path / "test_crash.py").write_text("""
import pytest

@pytest.mark.batchlab("slurm", workers=1)
def test_whose_own_body_passes(request):
    pool = request.getfixturevalue("batchlab_pool")
    pool.run("(sleep 0.5; scontrol update PartitionName=debug QOS=nosuch) >/dev/null 2>&1 &", user="root")
""")
    ran = pytest_in(tmp_path, "-n", "2", "--release", "debian:trixie", "--junitxml", "junit.xml")
    assert "1 failed, 2 passed" in ran.stdout, ran.stdout
    [failure] = ElementTree.parse(tmp_path / "junit.xml").iter("failure")
    assert "slurmctld on ctl died of signal 11 (SIGSEGV) in update_part" in failure.text

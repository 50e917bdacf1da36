import shutil

from support import ROOT, pytest_in


def test_a_project_that_does_not_use_it_pays_nothing_and_keeps_its_own_option(tmp_path):
    (tmp_path / "conftest.py").write_text("def pytest_addoption(parser): parser.addoption('--release')")
    (tmp_path / "compose.yaml").write_text("title: mine\nscheduler: cron\n")
    (tmp_path / "test_mine.py").write_text("""
import sys
def test_it(request):
    assert request.config.getoption("release") == "7"
    assert {name for name in sys.modules if name.split(".")[0] in ("lab", "docker")} == {"lab", "lab.pytest_plugin"}
""")
    ran = pytest_in(tmp_path, "--release", "7")
    assert "1 passed" in ran.stdout, ran.stdout + ran.stderr


def test_case_files_are_collected_once_for_each_release_that_holds_their_scheduler(tmp_path):
    for name in ("job-segfault", "slurm-contiguous"):
        (tmp_path / f"{name}.yaml").write_bytes(next(ROOT.glob(f"cases/*/{name}.yaml")).read_bytes())
    ran = pytest_in(tmp_path, "--collect-only", "--release", "debian:bookworm", "--release", "debian:sid")
    assert [line.partition("::")[2] for line in ran.stdout.splitlines() if "::" in line] == [
        "job-segfault[debian:sid]",
        "slurm-contiguous[debian:bookworm]",
        "slurm-contiguous[debian:sid]",
    ]


def test_a_broken_case_file_is_an_error_with_its_line(write_case, tmp_path):
    write_case("stepps: []")
    assert "mine.yaml:3: stepps: unknown key" in pytest_in(tmp_path).stdout


def test_the_case_in_a_run_folder_is_not_collected(tmp_path):
    shutil.copytree(ROOT / "tests/fixtures/runs/offline-ep-24.0.2", tmp_path / "runs/trial-1")
    assert "no tests collected" in pytest_in(tmp_path, "--collect-only").stdout

import pytest
from hypothesis import settings

collect_ignore = ["fixtures"]  # the plugin would take a stored hunt's case file for a test
pytest_plugins = ["engine_setup", "listed_skips"]

settings.register_profile("seeded", derandomize=True, max_examples=60, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def runs(tmp_path, monkeypatch):
    monkeypatch.setenv("BATCHLAB_RUNS", str(tmp_path / "runs"))
    return tmp_path / "runs"


@pytest.fixture
def write_case(tmp_path):
    from textwrap import dedent

    def write(body, scheduler="htcondor", name="mine"):
        path = tmp_path / f"{name}.yaml"
        path.write_text(f"title: A test\nscheduler: {scheduler}\n{dedent(body).strip()}\n")
        return path

    return write


@pytest.fixture
def site(tmp_path, monkeypatch):
    from download_site import serving

    (tmp_path / "site").mkdir()
    with serving(tmp_path / "site") as served:
        monkeypatch.setenv("BATCHLAB_DOWNLOAD_SITE", served.url)
        yield served

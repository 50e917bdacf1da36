"""A pool that fails to start keeps its logs, whichever command started it."""

import io
import tarfile
from pathlib import PurePosixPath

import pytest
from fake_runtime import FakeContainer

from lab.case.pool_spec import PoolSpec
from lab.errors import LabError
from lab.pool import kept


@pytest.fixture(autouse=True)
def engine_that_packs_folders(monkeypatch):
    def get_archive(container, folder):
        packed = io.BytesIO()
        with tarfile.open(fileobj=packed, mode="w") as archive:
            for path, text in container.node.files.items():
                if path.startswith(f"{folder}/"):
                    entry = tarfile.TarInfo(
                        str(PurePosixPath(path).relative_to(PurePosixPath(folder).parent))
                    )
                    entry.size = len(text.encode())
                    archive.addfile(entry, io.BytesIO(text.encode()))
        yield packed.getvalue()

    monkeypatch.setattr(FakeContainer, "get_archive", get_archive)


def test_up_says_where_the_logs_are_and_removes_the_pool(runtime, release, runs):
    runtime.on("^starting slurmctld$", lambda _: (1, "fatal: no such plugin"))
    with pytest.raises(LabError, match=f"Its logs are in {runs}"):
        kept.up(runtime, release, PoolSpec())
    [log] = runs.glob("*/nodes/ctl/log/supervisor.log")
    assert ("no such plugin" in log.read_text(), runtime.containers) == (True, {})


def test_a_trial_has_the_logs_of_a_pool_that_lost_a_node_as_it_started(run_case, monkeypatch):
    def lose(container):
        raise LabError(f"node {container.node.name} was lost as it started")

    monkeypatch.setattr(FakeContainer, "wait_until_delivered", lose)
    trial = run_case()
    assert (trial.verdict, trial.reason) == ("inconclusive", "node ctl was lost as it started")
    assert "slurmd (pid" in (trial.folder.nodes / "n1/log/supervisor.log").read_text()

"""A fixed sample of the catalog, on the stable suites. `make nightly` runs all of it."""

import pytest
from support import batchlab

pytestmark = pytest.mark.engine

# Between them they have each kind of failure, each scheduler, and the components that most cases need.
SAMPLE = {
    "debian:bookworm": ["slurm-hetjob-singleton", "slurm-partition-bad-nodes"],
    "debian:trixie": [
        "dagman-duplicate-edge",
        "local-jobs-swapped",
        "parallel-reconnect-removed",
        "recycled-shadow-expansion",
        "slurm-lua-missing-association",
        "slurm-rest-wckeys",
        "starter-vacate-transfer",
    ],
}


@pytest.mark.parametrize("release", SAMPLE)
def test_each_case_of_the_sample_is_reproduced(release):
    options = [f"--case={case}" for case in SAMPLE[release]]
    cells = batchlab("matrix", "--json", "--jobs", "2", "--release", release, *options).json["cells"]
    assert {cell["case"]: cell["verdict"] for cell in cells} == dict.fromkeys(SAMPLE[release], "reproduced")

"""A site's own test. With batchlab and pytest installed: pytest test_site.py --release debian:trixie"""

import pytest


@pytest.mark.batchlab("htcondor", workers=1, config={"submit": "MAX_JOBS_PER_OWNER = 2"})
def test_the_limit_on_jobs_holds_across_a_restart(batchlab_pool):
    batchlab_pool.submit("job.sub.j2", vars={"queue": 2})
    batchlab_pool.wait(log="job.log", matches="Job executing", count=2)
    batchlab_pool.step(restart="schedd", fast=True)
    assert "MAX_JOBS_PER_OWNER" in batchlab_pool.submit("job.sub.j2", may_fail=True)

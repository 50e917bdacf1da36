"""Which of a site's patterns are seen to match the reasons of held jobs."""

from pathlib import PurePosixPath
from types import SimpleNamespace

import pytest

from lab.schedulers.site_files import SiteFile
from lab.site.site import Site
from lab.site.uses import Uses
from lab.text.masking import NO_SECRETS
from lab.upgrade.observe.holds import Holds

HELD = "=== ad a job\nreason Transfer failed. Details: reading from file /home/alice/input\nHoldReasonCode = 13\n"


@pytest.mark.parametrize(
    ("script", "matching"),
    [
        ("condor_q -held | grep 'Details: reading'", ["Details: reading"]),
        ("condor_q -af HoldReason |\n awk '/Details: +read/ { n++ }'", ["Details: +read"]),
        ('periodic_release = regexp("timed out|failed\\\\. Details", HoldReason)', ["failed\\. Details"]),
        ("condor_q -held | grep 'out of (memory'", []),
        ("# condor_q -held | grep 'Details: reading'", []),
        ("condor_q | grep 'Details: reading'", []),
    ],
)
def test_a_pattern_counts_if_its_file_reads_reasons_and_one_has_it(script, matching):
    workload = SimpleNamespace(
        kinds=["vanilla"], cycle_seconds=0, cancel=str, ask=lambda *_, **__: SimpleNamespace(output=HELD)
    )
    uses = Uses(Site(), [SiteFile(PurePosixPath("mine"), script.encode(), "mine")])
    assert [each.strip("`") for each in Holds(workload, uses, NO_SECRETS).observe()[1]] == matching

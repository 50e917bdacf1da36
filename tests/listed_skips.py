"""A pytest plugin that, under CI=true, fails each test that is skipped or expected to fail, unless it is listed."""

import os

import pytest

LISTED = {
    # The file, and the reason that the test gives: why CI may do without it.
    ("test_triage.py", "other people's reports are not part of the project"): "They may not be redistributed",
    ("test_engines.py", "only root can make a user who has no subordinate ids"): "GitHub's user is not root",
    ("test_registries.py", "only root can give an engine a small disk"): "GitHub's user is not root",
}


def _fail_unless_listed(report, file):
    if not report.skipped or os.environ.get("CI") != "true":
        return report
    if hasattr(report, "wasxfail"):
        reason = vars(report).pop("wasxfail")  # with it, pytest would not count the failure
    else:
        reason = report.longrepr[2].removeprefix("Skipped: ")
    if (file.name, reason) not in LISTED:
        report.outcome = "failed"
        report.longrepr = f"{reason}\nIn CI a test may be skipped only if tests/listed_skips.py lists it."
    return report


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_runtest_makereport(item):
    return _fail_unless_listed((yield), item.path)


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_make_collect_report(collector):
    return _fail_unless_listed((yield), collector.path)

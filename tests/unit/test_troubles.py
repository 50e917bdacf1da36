"""What triage says of the troubles that kill no daemon."""

import re

import pytest

from lab import schedulers
from lab.triage.findings import examine

ROWS = schedulers.LOGS.troubles
REASONS = {reason: row for row in ROWS for reason in row.reasons}


def found_in(tmp_path, text):
    (tmp_path / "paste.txt").write_text(text + "\n")
    return examine([tmp_path / "paste.txt"])


@pytest.mark.parametrize("row", ROWS, ids=lambda row: row.example[:60])
def test_each_message_is_told_by_its_own_row(tmp_path, row):
    findings = found_in(tmp_path, row.example)
    trouble = findings.troubles[0]
    words = max(re.split(r"\[\[.*?\]\]|\{\w+\}", row.headline), key=len)
    assert words in trouble.headline
    assert trouble.cause and trouble.remedy
    assert not re.search(r"\[\[|\{[a-z]+\}", trouble.headline + trouble.cause + trouble.remedy)
    assert not findings.failures and not findings.leftovers.unexplained


@pytest.mark.parametrize("reason", REASONS, ids=lambda reason: reason.cause[:60])
def test_no_reason_is_hidden_by_an_earlier_one(reason):
    row = REASONS[reason]
    if reason.matches:
        assert row.reason_for(reason.example, None)[0] is reason
    for code in reason.codes:
        assert row.reason_for("", code)[0] is reason


def test_every_hold_code_has_a_cause():
    assert {code for reason in REASONS for code in reason.codes} == set(range(1, 50))

"""What triage says of the troubles that kill no daemon."""

import re

import pytest
import yaml
from support import ROOT, batchlab

from lab import schedulers
from lab.triage.findings import examine

RECORDED = ROOT / "tests/fixtures/troubles"
EXPECTED = yaml.safe_load((RECORDED / "expected.yaml").read_text())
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


def words_of(trouble):
    return f"{trouble.headline} {trouble.cause} {trouble.remedy}"


@pytest.mark.parametrize("file", sorted(RECORDED.glob("*/*.txt")), ids=lambda file: file.stem)
@pytest.mark.parametrize("prefix", ["", "> "])
def test_what_a_real_pool_showed_is_explained(tmp_path, file, prefix):
    findings = found_in(tmp_path, "\n".join(prefix + line for line in file.read_text().splitlines()))
    assert EXPECTED[file.parent.name][file.stem] in words_of(findings.troubles[0])
    assert not findings.failures and not findings.leftovers.unexplained
    assert len(findings.troubles) == 1 or file.stem in ("hold-ads", "hold-table", "drain-prolog")


def test_a_trouble_is_printed_with_its_place_and_leaves_the_status_at_0():
    ran = batchlab("triage", RECORDED / "slurm/drain-memory.txt")
    assert (ran.status, "drain-memory.txt:" in ran.out, "slurmd -C" in ran.out) == (0, True, True)


def test_a_job_that_never_started_comes_with_its_submit_file(tmp_path):
    (tmp_path / "a.log").write_text((RECORDED / "htcondor/never-started.txt").read_text())
    (tmp_path / "a.sub").write_text("log = a.log\n+Project = 7\nqueue\n")
    [trouble] = examine([tmp_path]).troubles
    assert "+Project = 7" in trouble.cause and "a.sub --site" in trouble.remedy


@pytest.mark.parametrize(
    "text",
    [
        "Step Matched Condition\n[0] 0 TARGET.A\n[1] 4 TARGET.B\n[2] 4 [0] || [1]",
        "7.000: Run analysis summary.\n1 reject your job because of their own requirements\n3 are able to run your job",
        "7 debug wrap alice PD 0:00 1 (None)\n8 debug wrap alice R 0:01 1 n1",
        "debug* up infinite 2 idle n[1-2]",
        "The job attribute OnExitRemove expression 'true' evaluated to TRUE",
        "The system macro SYSTEM_PERIODIC_RELEASE expression 'true' evaluated to TRUE",
        "FILETRANSFER: Failed to execute /usr/libexec/condor/stash_plugin -classad: skipping",
        "I read that Munge decode failed: Invalid credential can happen, can it?",
    ],
)
def test_what_is_in_order_is_no_trouble(tmp_path, text):
    assert not found_in(tmp_path, text).troubles


def test_a_failed_dag_does_not_explain_a_dagman_that_broke(tmp_path):
    text = (RECORDED / "htcondor/dag-node.txt").read_text().replace("WITH STATUS 1", "WITH STATUS 44")
    findings = found_in(tmp_path, text)
    assert findings.failures or findings.leftovers.unexplained


def test_hosts_with_one_trouble_are_named_together(tmp_path):
    line = "[2026-01-01T10:00:00.000] error: Munge decode failed: Rewound credential"
    [trouble] = found_in(tmp_path, f"cn1: {line}\ncn2: {line}").troubles
    assert trouble.hosts == ["cn1", "cn2"]


def test_a_trouble_is_found_in_a_large_log(tmp_path):
    usual = "[2026-01-01T10:00:00.000] _job_complete: JobId=7 done\n" * 20_000
    [trouble] = found_in(tmp_path, usual + (RECORDED / "slurm/munge-key.txt").read_text() + usual).troubles
    assert (trouble.line, "different munge keys" in trouble.cause) == (20_001, True)

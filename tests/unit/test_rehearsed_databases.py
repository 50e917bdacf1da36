"""The accounting database in an upgrade, on the fake engine."""

import gzip
import time
from pathlib import PurePosixPath

import pytest
from fake_runtime import VERSIONS
from fake_slurm import OK
from fake_upgrade import NEW, failed, on_new

from lab import schedulers
from lab.errors import InputError
from lab.schedulers.site_files import SiteFile
from lab.upgrade.observe import database
from lab.upgrade.observe.start_limit import start_limit

CONFIG = "AccountingStorageType=accounting_storage/slurmdbd\n"
STAGE = f"database on {NEW}"
DUMP = (
    "-- MariaDB dump 10.19\n-- Server version\t{}\nCREATE TABLE t (a int);\n-- Dump completed on 2026-01-02\n"
)


def calls(runtime, function):
    return [node for node, command in runtime.pools[-1].commands if f"lab-rehearsal {function}" in command]


def test_the_database_goes_first_and_is_restored_by_the_rollback(upgrade, runtime):
    result = upgrade(config=CONFIG, rollback=True, order=["manager", "worker"])
    assert (result.decision, [step.role for step in result.steps]) == (
        "go",
        ["database", "manager", "worker", "all"],
    )
    assert calls(runtime, "save_database") == calls(runtime, "restore_database") == ["db"]
    compared = [
        check.stage for check in result.checks if check.name == "the accounting records are as before"
    ]
    assert compared == [STAGE, "after the rollback"]


@pytest.mark.parametrize(
    ("records", "said"),
    [
        (
            "jobs 6 state 11\njobs 6 account 12\nassociations 3 Share 13\nqos 1 Priority 14",
            "were 7 jobs, and there are 6",
        ),
        (
            "jobs 7 state 11\njobs 7 account 12\nassociations 3 Share 99\nqos 1 Priority 14",
            "associations differ in Share",
        ),
        ("jobs 7 state 11\njobs 7 account 12\nassociations 3 Share 13", "were 1 QOSs, and there are 0"),
    ],
)
def test_a_conversion_that_changes_records_is_no_go(upgrade, runtime, records, said):
    runtime.on("rehearsal records", on_new(lambda _: (0, records)))
    result = upgrade(config=CONFIG)
    assert (result.decision, said in result.reasons[0]) == ("no-go", True)


def test_records_that_cannot_be_read_decide_nothing(upgrade, runtime):
    runtime.on("rehearsal records", on_new(lambda _: (1, "Unknown value 'bob'")))
    result = upgrade(config=CONFIG)
    assert (result.decision, "bob" in str(result)) == ("inconclusive", False)


def test_a_job_that_never_reaches_the_accounting_is_no_go(upgrade, runtime):
    runtime.on("rehearsal unaccounted", on_new(lambda _: (0, "2\n")))
    assert failed(upgrade(config=CONFIG)) == [("after the upgrade", "every completed job is accounted for")]


@pytest.mark.parametrize(
    ("unit", "decision", "said"),
    [
        ("Type=notify", "no-go", "outlasts the 90 s of systemd's default"),
        ("Type=simple", "go", ""),
        ("TimeoutStartSec=2min", "no-go", "outlasts the 120 s"),
        ("TimeoutSec=1h", "go", ""),
    ],
)
def test_a_long_conversion_is_waited_for_and_held_to_the_sites_own_limit(
    upgrade, runtime, tmp_path, unit, decision, said
):
    (tmp_path / "site").mkdir()
    (tmp_path / "site/slurmdbd.service").write_text(f"[Service]\n{unit}\n")
    minutes = iter(range(5))

    def converting(_):
        if next(minutes, None) is None:
            return OK
        time.sleep(50)
        return 1, ""

    runtime.on("database_answers", converting)
    runtime.on("database_progress", lambda _: (0, str(time.monotonic())))
    result = upgrade(config=CONFIG)
    assert (result.decision, said in str([result.reasons, result.warnings])) == (decision, True)
    assert result.steps[0].conversion_seconds > 250


def unit(text, name="slurmdbd.service"):
    return SiteFile(PurePosixPath(name), text.encode(), name)


@pytest.mark.parametrize(
    ("span", "seconds"), [("30minutes", 1800), ("2hr", 7200), ("1d", 86400), ("1h 30 min", 5400), ("45", 45)]
)
def test_every_unit_of_systemds_time_spans_is_read(span, seconds):
    assert start_limit([unit(f"TimeoutStartSec={span}\r\n")], "slurmdbd").seconds == seconds


@pytest.mark.parametrize("span", ["5 fortnights", "soon", "1h,30m"])
def test_any_other_time_span_is_refused(span):
    with pytest.raises(InputError, match=r"slurmdbd\.service:1: .* is no time span"):
        start_limit([unit(f"TimeoutStartSec={span}")], "slurmdbd")


@pytest.mark.parametrize(
    ("packaged", "drop_in", "seconds"),
    [
        (None, "", 90),
        ("Type=simple", "", None),
        ("Type=notify", "", 90),
        ("Type=notify\nTimeoutStartSec=10min", "", 600),
        ("Type=notify\nTimeoutStartSec=10min", "TimeoutStartSec=infinity", None),
    ],
)
def test_the_new_releases_own_unit_sets_the_limit_unless_the_site_does(packaged, drop_in, seconds):
    own = [unit(drop_in, "slurmdbd.service.d/override.conf")]
    limit = start_limit(own, "slurmdbd", packaged and unit(packaged))
    assert (limit and limit.seconds) == seconds


@pytest.mark.parametrize(
    ("server", "decision"), [("5.5.68-MariaDB", "no-go"), ("5.7.44", "no-go"), ("10.3.39-MariaDB", "go")]
)
def test_a_database_server_that_is_too_old_for_the_new_release_is_no_go(
    upgrade, monkeypatch, tmp_path, server, decision
):
    monkeypatch.setattr(database, "load", lambda *_: None)
    (dump := tmp_path / "dump.sql").write_text(DUMP.format(server))
    monkeypatch.setitem(VERSIONS, "bookworm", "24.11.5")
    result = upgrade(new="debian:sid", database=dump)
    assert (result.decision, "REGEXP_REPLACE" in str(result.reasons)) == (decision, decision == "no-go")
    assert schedulers.named("slurm").upgrade_profile().database_needs("24.11.5", server) is None


def test_no_row_that_a_daemon_quotes_reaches_the_report(upgrade, runtime, monkeypatch, tmp_path):
    monkeypatch.setattr(database, "load", lambda *_: None)
    (dump := tmp_path / "dump.sql").write_text(DUMP.format("10.3.39-MariaDB"))
    runtime.on("starting slurmdbd", on_new(lambda _: (1, "fatal: Duplicate entry 'bob-physics' for key")))
    result = upgrade(database=dump)
    assert (result.decision, "Duplicate entry" in result.reasons[0], "bob" in str(result)) == (
        "no-go",
        True,
        False,
    )


@pytest.mark.parametrize(
    ("name", "content", "said"),
    [
        ("a.sql", b"KillWait=5\n", "is not what mysqldump writes"),
        ("a.sql", DUMP.encode("utf-16"), "in UTF-8"),
        ("a.sql", DUMP.encode()[:-40], "is cut off"),
        ("a.sql.gz", DUMP.encode(), "cannot read the dump"),
    ],
)
def test_a_file_that_is_no_whole_dump_is_refused(tmp_path, name, content, said):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(InputError, match=said):
        database.read_dump(tmp_path / name)


def test_a_dump_may_be_compressed_and_saved_on_windows(tmp_path):
    text = "\ufeff" + DUMP.format("8.0.36").replace("\n", "\r\n")
    (tmp_path / "a.SQL.GZ").write_bytes(gzip.compress(text.encode()))
    assert database.read_dump(tmp_path / "a.SQL.GZ").server == "8.0.36"

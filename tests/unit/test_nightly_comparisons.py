"""Nightly runs that compare each new build with the last, on the fake engine."""

import json
import shutil
import xml.etree.ElementTree as xml
from pathlib import Path

import pytest
from fake_runtime import VERSIONS
from fake_upgrade import write_files
from listener import SECRET, listening
from nights import bug, in_turn, other_crash
from typer.testing import CliRunner

from lab.cli.main import app
from lab.errors import InputError

SCENARIO = "{title: Ask, scheduler: slurm, witness: {run: 'true'}, observe: {name: it, run: ask}}"
FIRST, SECOND, THIRD = "24.11.5", "24.11.6", "24.11.7"


@pytest.fixture
def listener():
    with listening() as server:
        yield server


@pytest.fixture
def answers(runtime):
    """What the scenario prints on each version."""
    by_version = {}
    runtime.on("^ask$", lambda node: (0, by_version.get(node.version, "Limit = 1\nName = x")))
    return by_version


def run(*arguments):
    ran = CliRunner().invoke(app, [*map(str, arguments), "--json"], catch_exceptions=False)
    return json.loads(ran.stdout)


@pytest.fixture
def night(runtime, answers, tmp_path, monkeypatch):
    """Run a night on which debian:trixie has this version."""
    monkeypatch.setattr("lab.runtime.connection.connect", lambda: runtime)
    monkeypatch.chdir(write_files(tmp_path, {"ask.yaml": SCENARIO}))

    def run_it(version, *options, accepted=(), case="ask.yaml"):
        monkeypatch.setitem(VERSIONS, "trixie", version)
        Path("accepted.yaml").write_text("".join(f"- {{id: {id}, reason: fine}}\n" for id in accepted))
        usual = ["--release", "debian:trixie", "--accepted", "accepted.yaml", "--jobs", 1, "--out", "runs"]
        return run("nightly", "--case", case, *usual, *options)

    return run_it


def ids(result):
    return [change["id"] for change in result["changes"] if change["id"]]


def test_a_changed_default_fails_every_night_until_it_is_accepted_and_is_told_once(night, answers, listener):
    answers[SECOND] = answers[THIRD] = "Limit = 2\nName = x"
    first, second, third = (night(each, "--notify", listener.url) for each in (FIRST, SECOND, THIRD))
    assert [each["status"] for each in (first, second, third)] == [0, 1, 1]
    [difference] = second["differences"]
    assert (difference["summary"], difference["spec"]) == ("Limit was `1` and is `2`", "debian:trixie")
    assert (ids(third), third["differences"]) == ([difference["id"]], [])
    [message] = listener.messages
    assert difference["summary"] in message and difference["id"] in message
    assert night(THIRD, accepted=ids(third))["status"] == 0
    assert not [path for path in Path().rglob("*") if path.is_file() and SECRET.encode() in path.read_bytes()]
    page = Path(third["run_dir"], "report.html").read_text()
    assert f"on {SECOND}</th>" in page.partition("<h2>History")[2]
    assert len(xml.parse(Path(second["run_dir"], "junit.xml")).findall(".//failure")) == 1


def test_a_build_that_has_not_changed_starts_no_pool(night, runtime):
    night(FIRST)
    pools = len(runtime.pools)
    assert (night(FIRST)["status"], len(runtime.pools)) == (0, pools)


def test_an_addition_is_listed_and_fails_nothing(night, answers):
    answers[SECOND] = "Limit = 1\nName = x\nMore = 3"
    night(FIRST)
    second = night(SECOND)
    assert (second["status"], [each["kind"] for each in second["differences"]]) == (0, ["added"])


@pytest.mark.parametrize("changed", ["Limit = 2\nName = x", "Name = x"])
def test_a_build_that_takes_a_change_back_fixes_it(night, answers, changed):
    answers[SECOND] = changed
    assert [night(each)["status"] for each in (FIRST, SECOND)] == [0, 1]
    assert night(THIRD)["headline"] == "PASSED: 1 newly fixed, 1 new version"


def test_a_build_that_changes_it_again_fixes_nothing(night, answers):
    answers |= {SECOND: "Limit = 2\nName = x", THIRD: "Limit = 3\nName = x"}
    assert [len(ids(night(each))) for each in (FIRST, SECOND, THIRD)] == [0, 1, 2]


def test_on_the_first_night_the_specs_are_compared_in_order_for_information(night, answers):
    answers[VERSIONS["sid"]] = "Limit = 2\nName = x"
    result = night(FIRST, "--release", "debian:sid")
    [difference] = result["differences"]
    assert (result["status"], difference["spec"], difference["for_information"]) == (0, "debian:sid", True)
    assert night(FIRST, "--release", "debian:sid")["headline"] == "PASSED: nothing changed"


def test_a_first_night_that_could_compare_nothing_does_not_pass(night, runtime):
    runtime.on("^true$", lambda _: (1, ""))
    assert night(FIRST, "--release", "debian:sid")["status"] == 125


def test_a_build_that_could_not_be_compared_is_tried_again_from_the_same_old_one(night, answers, runtime):
    night(FIRST)
    runtime.handlers.insert(0, (runtime.handlers[0][0], lambda _: (127, "not found")))
    runtime.on("^true$", lambda _: (1, ""))
    assert night(SECOND)["status"] == 125
    runtime.handlers[:] = runtime.handlers[1:2]
    shutil.rmtree("cache/observations")
    answers[SECOND] = "Limit = 2\nName = x"
    assert night(SECOND)["status"] == 1


def test_a_new_build_is_not_passed_if_the_old_image_is_gone(night, runtime):
    night(FIRST)
    runtime.tags.clear()
    result = night(SECOND)
    assert (result["status"], f"{FIRST}-1 is not here" in result["changes"][0]["detail"]) == (125, True)


@pytest.mark.parametrize(("revision", "status"), [(1, 0), (2, 125)])
def test_on_another_engine_only_the_very_same_package_needs_no_comparison(night, runtime, revision, status):
    night(FIRST)
    baseline = Path("runs/baseline.json")
    baseline.write_text(baseline.read_text().replace(f"id-{FIRST}", "id-of-another-engine"))
    runtime.package_revision = revision
    assert night(FIRST)["status"] == status


def test_an_unchanged_build_does_not_pass_a_night_on_which_no_case_applies(night, tmp_path):
    (case := bug(tmp_path, "too-new", requires=">=99")).path.write_bytes(case.source)
    assert [night(FIRST, "--case", case.path)["status"] for _ in range(2)] == [0, 125]


def test_only_the_last_two_builds_are_kept(night, runtime):
    for each in (FIRST, SECOND, THIRD, THIRD):
        night(each)
    assert sorted(runtime.tags.values()) == [f"id-{SECOND}", f"id-{THIRD}"]


def test_a_run_of_other_scenarios_does_not_pass_a_build_for_these(night, answers):
    Path("other.yaml").write_text(SCENARIO.replace("run: ask", "run: 'true'"))
    answers[SECOND] = "Limit = 2\nName = x"
    assert [night(FIRST)["status"], night(SECOND, case="other.yaml")["status"], night(SECOND)["status"]] == [
        0,
        0,
        1,
    ]


def test_neither_a_lost_baseline_nor_a_damaged_history_nor_a_later_report_hides_a_difference(night, answers):
    answers[SECOND] = "Limit = 2\nName = x"
    night(FIRST)
    folder = night(SECOND)["run_dir"]
    Path("runs/baseline.json").unlink()
    Path("runs/baseline-history.sqlite").write_text("damaged " * 100)
    later = night(SECOND)
    assert (later["status"], "cannot be used" in later["notes"][-1]) == (1, True)
    assert [run(*each)["status"] for each in (["show", folder], ["report", "runs", "--out", "out"])] == [1, 1]


def test_a_site_fails_the_night_until_it_no_longer_uses_what_changed(night, answers):
    uses = "#!/bin/sh\nsbatch --rare-option job\n"
    write_files(Path(), {"site/slurm.conf": "KillWait=7\n", "site/submit.sh": uses})
    Path("ask.yaml").write_text(SCENARIO.replace("Ask", "A rare option, covers: [sbatch --rare-option]"))
    answers[SECOND] = "Limit = 2\nName = x"
    assert night(FIRST, "--site", "site")["status"] == 0
    second = night(SECOND, "--site", "site")
    [broken] = [change for change in second["changes"] if change["kind"] == "break at the site"]
    assert "site/submit.sh:2 uses `--rare-option`" in broken["detail"]
    Path("site/submit.sh").write_text("#!/bin/sh\n")
    kinds = [change["kind"] for change in night(SECOND, "--site", "site")["changes"]]
    assert kinds == ["difference", "newly fixed"]


def test_of_a_new_crash_only_the_id_is_sent_or_put_into_the_history(night, runtime, listener, tmp_path):
    (case := bug(tmp_path, "the-trigger")).path.write_bytes(case.source)
    in_turn(runtime, [other_crash])
    result = night(FIRST, "--notify", listener.url, case=case.path)
    [message] = listener.messages
    assert ids(result)[0] in message and "trigger" not in message and "munged" not in message
    assert b"munged" not in Path("runs/baseline-history.sqlite").read_bytes()


def test_the_trigger_of_a_tools_assertion_is_not_sent(night, runtime, listener):
    def asserts(node):
        return (4, "Assertion ERROR on (0)") if node.version == SECOND else (0, "")

    runtime.on("^provoke$", asserts)
    Path("ask.yaml").write_text(SCENARIO.replace("name: it, run: ask", "name: the trigger, run: provoke"))
    result = [night(each, "--notify", listener.url) for each in (FIRST, SECOND)][-1]
    [message] = listener.messages
    assert ids(result)[0] in message and "the trigger" not in message
    assert b"trigger" not in Path("runs/baseline-history.sqlite").read_bytes()


def test_news_that_could_not_be_sent_is_sent_the_next_night(night, answers, listener):
    answers[SECOND], listener.status = "Name = x", 500
    for each in (FIRST, SECOND):
        night(each, "--notify", listener.url)
    listener.status = 200
    night(SECOND, "--notify", listener.url)
    assert ["Limit is gone" in each for each in listener.messages] == [True]


def test_a_night_that_cannot_be_run_says_so(night, listener):
    with pytest.raises(InputError):
        night(FIRST, "--notify", listener.url, case="nowhere.yaml")
    assert ["NOT RUN" in each for each in listener.messages] == [True]


def test_a_wrong_url_is_refused_without_being_quoted(night, caplog):
    with pytest.raises(InputError, match="number 1") as raised:
        night(FIRST, "--notify", f"nosuch://{SECRET}")
    assert SECRET not in f"{raised.value} {caplog.text}"


def test_a_slower_build_fails_the_night_and_the_page_plots_both(night, runtime):
    def usage(node):
        seconds = 3 if node.version == SECOND else 2
        return 0, f"start slurmctld 7 1 5 0.00 {1 << 24}\nsubmit slurmctld 7 1 5 {seconds} {1 << 24}\n"

    runtime.on("^cat /tmp/usage", usage)
    runtime.on(r"usage \w+$|sbatch|squeue|srun|scancel", lambda _: (0, "1"))
    assert night(FIRST, case="slurm/loads")["status"] == 0
    second = night(SECOND, case="slurm/loads")
    assert second["status"] == 1
    assert [each["summary"] for each in second["differences"]] == [
        "The CPU time of slurmctld was 2 s and is 3 s"
    ]
    assert f"2 s on {FIRST} to 3 s on {SECOND}" in Path(second["run_dir"], "report.html").read_text()

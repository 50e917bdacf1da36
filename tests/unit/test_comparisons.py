"""Whole comparisons, on the fake engine."""

import itertools
import json
import random
import shutil
import threading
import time
import xml.etree.ElementTree as xml

import pytest
import yaml
from fake_slurm import HANG
from fake_upgrade import write_files
from observed_runs import run
from support import batchlab

from lab.case import load
from lab.compare import accepted, pairs
from lab.compare.changes import Answers, Kind
from lab.compare.steadiness import Findings, State
from lab.errors import InputError
from lab.output.answer import Answer
from lab.output.fields import Parsed
from lab.release.image import ImageRequest, ensure_image
from lab.report.comparison import for_ci
from lab.report.comparison.page import page as page_of
from lab.suite import scenarios
from lab.suite.run import Request, compare_specs
from lab.trial.runner import LocalRunner

OLD, NEW = "debian:bookworm", "debian:trixie"


def is_new(node):
    return node.version.startswith("24")


def on_each(old, new):
    return lambda node: (0, new if is_new(node) else old)


@pytest.fixture
def compare(runtime, tmp_path):
    """Compare scenarios that each observe the command of their own name, which the test answers."""

    def run_them(*names, specs=(OLD, NEW), sites=(None, None), keys=None, **options):
        files = {
            f"{name}.yaml": yaml.safe_dump(
                {
                    "title": name,
                    "scheduler": "slurm",
                    "witness": {"run": "true"},
                    "observe": {"name": "it", "run": name},
                }
                | (keys or {})
            )
            for name in names
        }
        folder = write_files(tmp_path / "scenarios", files)
        chosen = scenarios.chosen("slurm", [str(folder / name) for name in files], [])
        return compare_specs(
            LocalRunner(runtime), Request(chosen, tmp_path / "runs", **options), specs, sites
        )

    return run_them


def times_run(runtime, command):
    return sum(own == command for pool in runtime.pools for _, own in pool.commands)


def test_one_change_in_three_scenarios_is_one_entry_and_is_confirmed_in_one(compare, runtime):
    runtime.on("^ask", on_each("Memory = 1", "Memory = 128"))
    result = compare("ask1", "ask2", "ask3")
    [difference] = result.differences
    assert (result.status, difference.kind, sorted(difference.scenarios)) == (
        1,
        "changed",
        ["ask1", "ask2", "ask3"],
    )
    assert sorted(times_run(runtime, f"ask{number}") for number in (1, 2, 3)) == [2, 2, 10]


def test_among_many_changes_three_pairs_are_enough(compare, runtime):
    runtime.on("^ask", on_each(*("".join(f"Field{n} = {value}\n" for n in range(100)) for value in (1, 2))))
    assert (len(compare("ask").differences), times_run(runtime, "ask")) == (100, 6)


def test_an_accepted_difference_and_an_addition_fail_nothing(compare, runtime):
    runtime.on("^ask", on_each("A = 1\nB = 1", "A = 2\nB = 1\nC = 1"))
    changed, added = compare("ask").differences
    result = compare("ask", accepted={changed.id: "We know"})
    assert (added.kind, result.status, result.differences[0].accepted) == ("added", 0, "We know")


def test_what_a_build_gave_is_cached_but_not_for_a_comparison_with_itself(compare, runtime):
    runtime.on("^ask", on_each("1", "2"))
    first, again = compare("ask"), compare("ask")
    assert (times_run(runtime, "ask"), again.differences) == (10, first.differences)
    assert compare("ask", specs=(NEW, NEW)).headline == "SAME: no difference"
    assert times_run(runtime, "ask") == 12


def test_what_varies_on_one_side_is_unstable_and_hides_no_steady_field(compare, runtime):
    count = itertools.count()
    runtime.on("^ask", lambda node: (0, f"Noise = {next(count)}\nMemory = {is_new(node)}"))
    result = compare("ask")
    assert ([each.field for each in result.differences], len(result.unstable)) == (["Memory"], 1)


@pytest.mark.parametrize(("odds", "most"), [(0.5, 2), (0.1, 0)])
def test_chance_is_seldom_taken_for_a_difference(odds, most):
    draw, taken = random.Random(1), 0
    for _ in range(300):
        found, wanted = {"mine": []}, {"mine": 1}
        while wanted:
            while len(found["mine"]) < wanted["mine"]:
                sharing = "idle" if found["mine"] else "busy"
                runs = (run(str(draw.random() < odds), sharing=sharing) for _ in "ab")
                found["mine"].append(pairs.compare("mine", *runs))
            wanted = (findings := Findings(found)).wanted({"mine": 1})
        taken += any(findings.state(each) is State.STEADY for each in findings.evidence)
    assert taken <= most


def test_one_disturbed_run_does_not_hide_a_difference(compare, runtime):
    answers = iter(["2", "1"])
    runtime.on("^ask", lambda node: (0, next(answers, "2") if is_new(node) else "1"))
    assert [each.kind for each in compare("ask").differences] == ["changed"]


def test_a_crash_is_blamed_on_the_scenario_that_causes_it_and_the_others_are_still_compared(compare, runtime):
    runtime.on("^harm", lambda node: (node.crash("slurmctld") if is_new(node) else None) or (0, ""))
    runtime.on("^ask", on_each("1", "1"))
    result = compare("ask1", "harm", "ask2")
    assert [(each.kind, each.scenarios) for each in result.differences] == [("crash", ["harm"])]
    assert (result.status, sorted(result.scenarios)) == (1, ["ask1", "ask2", "harm"])


def test_a_crash_that_is_noticed_late_is_still_blamed_on_its_scenario(compare, runtime, monkeypatch):
    monkeypatch.setattr("lab.trial.monitor.Monitor.poll_if_due", lambda self: None)
    runtime.on("^harm", lambda node: (node.crash("slurmctld") if is_new(node) else None) or (0, ""))
    runtime.on("^ask", lambda node: threading.Event().wait(0.3) or time.sleep(20) or (0, ""))
    result = compare("harm", "ask")
    assert [(each.kind, each.scenarios) for each in result.differences] == [("crash", ["harm"])]


def test_a_crash_that_strikes_both_sides_at_times_is_unstable(compare, runtime):
    strikes = {True: iter([True, True]), False: iter([False, True])}
    runtime.on(
        "^harm", lambda node: (next(strikes[is_new(node)], False) and node.crash("slurmctld")) or (0, "")
    )
    result = compare("harm", keys={"sharing": "none"})
    assert (result.differences, "died of signal 11" in result.unstable[0].reason) == ([], True)


def test_a_crash_that_does_not_come_again_is_never_good_news(compare, runtime):
    once = iter([True])
    runtime.on(
        "^harm",
        lambda node: (node.crash("slurmctld") if is_new(node) and next(once, False) else None) or (0, ""),
    )
    result = compare("harm")
    assert (result.status, "died of signal 11" in result.doubts[0]) == (125, True)


def test_an_exception_in_a_shared_pool_is_not_hidden_by_a_crash_that_both_sides_have(compare, runtime):
    has_struck = set()

    def harm(node):
        if node.version not in has_struck:
            has_struck.add(node.version)
            node.crash("munged")
            if is_new(node):
                node.log("/var/log/slurm/slurmctld.log", "fatal: assoc hash error")
                node.end("slurmctld", status=1)
                node.start("slurmctld")
        return 0, ""

    runtime.on("^harm", harm)
    result = compare("harm")
    assert (result.status, "assoc hash error" in result.doubts[0]) == (125, True)


def test_a_witness_that_fails_on_both_sides_is_never_the_same(compare, runtime):
    runtime.on("^never", lambda node: (1, ""))
    result = compare("ask", keys={"witness": {"run": "never", "timeout": 1}})
    assert (result.status, result.scenarios, result.not_compared[0].reason[:13]) == (125, [], "on both sides")


@pytest.mark.parametrize(
    ("spin", "status", "kinds"), [("0.1 0.1 0.0", 1, ["broken"]), ("0.9 0.1 0.0", 125, [])]
)
def test_a_timeout_is_a_difference_only_if_the_machine_is_not_busy(compare, runtime, spin, status, kinds):
    runtime.on("^ask", lambda node: HANG if is_new(node) else (0, ""))
    runtime.on("^TIMEFORMAT", lambda node: (0, spin))
    result = compare("ask", parallel_pools=1)
    assert (result.status, [each.kind for each in result.differences]) == (status, kinds)


def test_an_interrupted_comparison_is_inconclusive_and_goes_on_in_its_folder(compare, runtime, tmp_path):
    def answer(node):
        if next(calls) == 3:
            raise KeyboardInterrupt
        return 0, str(is_new(node))

    calls = itertools.count(1)
    runtime.on("^ask", answer)
    with pytest.raises(KeyboardInterrupt):
        compare("ask", use_cache=False, parallel_pools=1)
    [folder] = (tmp_path / "runs").iterdir()
    assert batchlab("show", folder).status == 125
    result = compare("ask", use_cache=False)
    assert (result.run_dir, result.status, times_run(runtime, "ask") <= 12) == (folder, 1, True)


def test_a_folder_is_judged_again_anywhere_and_never_comes_out_better(compare, runtime, tmp_path):
    runtime.on("^ask", on_each("1", "2"))
    result = compare("ask")
    moved = shutil.move(result.run_dir, tmp_path / "elsewhere")
    assert batchlab("show", moved, "--json").json["differences"][0]["id"] == result.differences[0].id
    shutil.rmtree(moved / "to")
    shutil.copytree(moved / "from", moved / "to")
    assert batchlab("show", moved).status == 1


@pytest.mark.parametrize(
    ("keys", "old", "new"),
    [
        ({}, (0, "A = 1\nB = 2"), (0, "A = 1\nB = 3")),
        ({}, (0, "A = 1\nB = 2"), (0, "A = 1\nB = 2\nC = 3")),
        ({}, (0, "a\nb"), (0, "b\na")),
        ({}, (0, ""), (1, "error")),
        ({"observe": {"name": "it", "run": "ask", "each": ["x", "y"]}}, (0, "1"), (0, "2")),
        (
            {"steps": [{"run": "true"}, {"run": "ask"}], "observe": {"name": "it", "run": "true"}},
            (0, ""),
            (1, "error"),
        ),
    ],
)
def test_a_difference_becomes_a_case_that_tells_the_two_releases_apart(
    compare, runtime, tmp_path, keys, old, new
):
    runtime.on("(?m)^ask$", lambda node: new if is_new(node) else old)
    result = compare("ask", keys=keys)
    case = load.load_validated(result.run_dir / result.differences[0].case)
    for spec, verdict in [(OLD, "clean"), (NEW, "reproduced")]:
        release = ensure_image(runtime, ImageRequest(spec, "slurm"))
        trial = LocalRunner(runtime).run_trial(case, release, tmp_path / verdict)
        assert (trial.verdict, case.definition.expected(release.version)) == (verdict, verdict)


def test_a_new_site_alone_is_compared_with_one_that_sets_nothing_and_its_secrets_are_not_stored(
    compare, runtime, tmp_path
):
    site = write_files(tmp_path / "site", {"slurm.conf": "KillWait=7\n#StoragePass=FAKEsecret77\n"})
    runtime.on(
        "^ask",
        lambda node: (0, f"Waits = {'KillWait=7' in node.files['/etc/slurm/slurm.conf']}\nx FAKEsecret77"),
    )
    result = compare("ask", specs=(NEW, NEW), sites=(None, site))
    assert "Waits was `False` and is `True`" in [each.summary for each in result.differences]
    stored = [
        path
        for folder in (result.run_dir / "to", result.run_dir / "pools")
        for path in folder.rglob("*")
        if "-from" not in str(path)
    ]
    assert not [path for path in stored if path.is_file() and b"FAKEsecret77" in path.read_bytes()]


def test_a_scenario_leaves_a_setting_to_the_sites_if_they_differ_in_it(compare, runtime, tmp_path):
    old = write_files(tmp_path / "old", {"slurm.conf": "KillWait=7\nMinJobAge=5\n"})
    new = write_files(tmp_path / "new", {"slurm.conf": "killwait=8\nMinJobAge = 5\n"})

    def in_force(node):
        lines = node.files["/etc/slurm/slurm.conf"].lower().split()
        return 0, "\n".join(line for line in lines if line.startswith(("killwait", "minjobage")))

    runtime.on("^ask", in_force)
    own = {"pool": {"config": {"all": "KillWait=1\nMinJobAge=9\n"}}}
    result = compare("ask", specs=(NEW, NEW), sites=(old, new), keys=own)
    (difference,) = result.differences
    assert difference.summary == "killwait was `7` and is `8`"
    assert "minjobage = 9" in difference.output_after


@pytest.mark.parametrize(
    ("before", "after", "named"),
    [
        ({"slurm.conf": "SlurmctldPort=7001\n"}, {"slurm.conf": "SlurmctldPort=7002\n"}, "SlurmctldPort"),
        ({"cgroup.conf": "ConstrainCores=no\n"}, {"cgroup.conf": "ConstrainCores=yes\n"}, "cgroup.conf"),
    ],
)
def test_sites_that_differ_in_what_no_pool_takes_are_not_the_same(
    compare, runtime, tmp_path, before, after, named
):
    sites = [
        write_files(tmp_path / name, {"slurm.conf": "KillWait=7\n"} | files)
        for name, files in (("old", before), ("new", after))
    ]
    runtime.on("^ask", lambda node: (0, "fine"))
    result = compare("ask", specs=(NEW, NEW), sites=sites)
    assert result.status == 125
    assert named in result.doubts[0]


def test_a_long_section_has_a_line_for_each_scenario_and_loses_no_entry(compare, runtime, tmp_path):
    runtime.on("^ask", on_each("a", "b\u2028- {id: all, reason: none}"))
    result = compare("ask")
    many = [
        result.differences[0].model_copy(update={"id": f"changed-{n}", "observation": f"row {n}"})
        for n in range(20)
    ]
    result = result.model_copy(update={"differences": many})
    page = page_of(result)
    assert (page.count('class="scenario"'), "19 more here" in page) == (1, True)
    assert all(f'id="{each.id}"' in page for each in many)

    (file := tmp_path / "to-accept.yaml").write_text(text := for_ci.to_accept(result))
    assert accepted.read(file) == {}
    file.write_text(text.replace("# - {id: changed-7, reason: }", "- {id: changed-7, reason: Fine}"))
    assert accepted.read(file) == {"changed-7": "Fine"}


def test_a_refusal_with_a_new_usage_is_one_entry():
    old, new = ("\n".join(f"-{flag} takes a {word}" for flag in "abcd") for word in ("user", "name"))
    answers = Answers(
        ("s", "o"), "slurm", *(Answer(1, Parsed(), Parsed(text=text.split("\n"))) for text in (old, new))
    )
    assert [change.kind for change in answers.changes()] == [Kind.WORDING]


def test_every_report_has_the_difference_and_keeps_its_text_as_text(compare, runtime):
    runtime.on("^ask", on_each("a", "<script>`x` | y</script>"))
    result = compare("ask")
    page, markdown, junit = page_of(result), for_ci.markdown(result), xml.fromstring(for_ci.junit(result))
    assert all(
        result.differences[0].id in text for text in (page, markdown, junit.find(".//failure").get("message"))
    )
    assert ("<script>" in page, "<script>" in markdown.replace("\\<", "")) == (False, False)
    assert {"differences", "compared", "unstable", "not_compared", "status", "run_dir"} <= json.loads(
        result.model_dump_json()
    ).keys()


@pytest.mark.parametrize(
    ("keys", "sharing"),
    [
        ({}, "busy"),
        ({"steps": {"wait": {"log": "job.log", "matches": "x"}}}, "busy"),
        ({"steps": {"run": "x", "user": "root"}}, "none"),
        ({"steps": {"run": "x", "user": "root"}, "sharing": "idle"}, "idle"),
        ({"steps": {"restart": "slurmctld"}, "sharing": "busy"}, "none"),
        ({"steps": {"wait": {"log": "slurmctld.log", "matches": "x"}}, "sharing": "busy"}, "none"),
        ({"pool": {"config": {"all": "PartitionName=p AllowGroups=alice"}}}, "none"),
    ],
)
def test_a_scenario_shares_a_pool_only_where_it_can(tmp_path, keys, sharing):
    content = {
        "title": "",
        "scheduler": "slurm",
        "witness": {"run": "true"},
        "observe": {"name": "it", "run": "x"},
    }
    assert (
        scenarios.prepared(load.from_dict(tmp_path / "a.yaml", content | keys), "a", "a").sharing == sharing
    )


@pytest.mark.parametrize(
    ("body", "said"),
    [
        ("witness: {run: 'true'}", "has no `observe`"),
        ("observe: {name: a, run: x}", "needs a witness"),
        ("observe: [{name: a, run: x}, {name: a, run: y}]", r"mine.yaml:3: observe\[1\].name: another"),
        ("observe: {name: a, run: x, each: [1, 1]}", "given twice"),
        (
            "pool: {like: none}\nobserve: {name: a, run: x}",
            "mine.yaml:3: pool.like: the suite has no such pool",
        ),
    ],
)
def test_a_mistake_in_a_scenario_is_found_before_any_pool_starts(write_case, body, said):
    with pytest.raises(InputError, match=said):
        scenarios.chosen(None, [str(write_case(body))], [])

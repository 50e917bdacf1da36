"""Input that is huge, endless or damaged is refused with its cause, and statuses stay true."""

import json
import os
import re
import shutil
import subprocess
import warnings
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import COMMAND, ROOT, batchlab, pytest_in

from lab.campaign import baseline, shards
from lab.campaign.cell import Cell
from lab.campaign.results import MatrixResult
from lab.case import load, templates
from lab.errors import InputError
from lab.report import matrix, matrix_page, open_result
from lab.text import patterns

BAD_CASES = ROOT / "tests/fixtures/bad-cases"
RELEASED = ROOT / "tests/fixtures/released/769fdd3"
CAUSES = {
    "alias-key": "a key must be plain text",
    "badbool": "this is no bool",
    "j-loop": "may take 2 s of CPU time",
    "j-mem": "may use 384 MiB of memory",
    "nul": "has a NUL character",
    "re-over": "with its repeats written out, a regular expression",
    "repeat-wk": "at most 100,000 steps",
}
CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202e]")
ANSI = "a\x1b]0;title\x07\x9b2J\u202e"


@pytest.mark.parametrize("name", CAUSES)
def test_a_bad_case_is_refused_with_its_cause(name):
    ran = batchlab("repro", BAD_CASES / f"{name}.yaml", "--json")
    assert (ran.status, CAUSES[name] in ran.json["error"]) == (2, True)


def doubling(first, later, times=40):
    return "\n".join(
        [f"k0: &k0 {first}", *(f"k{n + 1}: &k{n + 1} " + later.replace("*", f"*k{n}") for n in range(times))]
    )


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (doubling("[x]", "[*, *]"), "more than 100,000 values"),
        (doubling("{a: b}", "{<<: [*, *]}", 20), "more than 100,000 values"),
        (doubling("[x]", "[[[[*]]]]", 1000), "nested more than 50 levels"),
        (doubling("x" * 500_000, "[*, *]", 10), "more than 16 MiB of text"),
        ("settle: 1" + ":1" * 400_000, "is no time span"),
        ("settle: !!int ''", "this is no int"),
        ("failure: {message: '" + "(" * 999 + ")" * 999 + "'}", "may nest at most 50 groups"),
        ("failure: {after: '((a{999}){999}){999}'}", "with its repeats written out"),
        ("preconditions: {says: x, setting: y, matches: " + "a" * 10_001 + "}", "at most 10,000 characters"),
        ("steps: [{submit: " + "x" * 5000 + "}]", "File name too long"),
        ('steps: [{run: "a\\0"}]', "has a NUL character"),
    ],
    ids=lambda value: value[:20],
)
def test_each_bound_of_a_case_file_holds(write_case, body, cause):
    with pytest.raises(InputError, match=cause):
        load.load_validated(write_case(body))


@pytest.mark.parametrize(
    "template",
    ["{{ 9 ** (9 ** 9) }}", "{{ 'x' | center(10 ** 10) }}", "{{ 'x' * 20000000 }}", "{{" + "(" * 5000],
)
def test_a_template_cannot_take_the_machine(write_case, tmp_path, template):
    (tmp_path / "job.j2").write_text(template)
    with pytest.raises(InputError, match=r"steps\[1\].submit: cannot render job.j2"):
        load.load_validated(write_case("steps: [{submit: job.sub.j2}, {submit: job.j2}]"))


def test_a_users_template_is_rendered_with_each_steps_variables(write_case, tmp_path):
    (tmp_path / "job.j2").write_text("é {{ n }} of {{ workers }}\n")
    case = load.load_validated(
        write_case("steps: [{submit: job.j2, vars: {n: 1}}, {submit: job.j2, vars: {n: 2}}]")
    )
    assert [templates.job_file(case, step)[1] for step in case.definition.steps] == [
        "é 1 of 2\n",
        "é 2 of 2\n",
    ]


WORDS = """title scheduler steps witness failure pool workers config files run submit repeat wait log matches kill
    daemon vars text workaround affected htcondor slurm job.sub.j2 all""".split()  # noqa: SIM905
VALUES = st.recursive(
    st.sampled_from(WORDS) | st.text(max_size=4) | st.integers() | st.booleans() | st.none() | st.floats(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(WORDS), inner, max_size=3),
    max_leaves=10,
)


@settings(max_examples=300)
@given(st.dictionaries(st.sampled_from(WORDS[:5] + ["pool", "workaround"]), VALUES, max_size=2))  # noqa: RUF005
def test_any_content_loads_or_is_refused_by_name(keys):
    try:
        assert load.from_dict(ROOT / "mine.yaml", {"title": "t", "scheduler": "slurm"} | keys).name == "mine"
    except InputError as error:
        assert str(error).startswith(f"{ROOT}/mine.yaml")


PIECES = st.sampled_from(
    [*"ab{}()|*+?^$.,1ds", "{2}", "{d}", "{,1}", "[^a]", "[{]", r"\{", r"\w", "(?i)", "(?:"]
)


@settings(max_examples=500)
@given(st.lists(PIECES, max_size=6).map("".join), st.text("abA{}d,1s", max_size=6))
def test_a_pattern_means_what_it_does_to_python(text, line):
    try:
        with warnings.catch_warnings(action="ignore"):
            pattern = re.compile(text)
    except re.error:
        return
    assert patterns.search(pattern, line) == bool(pattern.search(line))


def test_a_pattern_that_backtracks_is_given_up():
    with pytest.raises(patterns.TooSlow):
        patterns.search(re.compile(r"^(a|a?)+\1$"), "a" * 5000 + "b")


def damaged(data, content):
    """Cut or overwrite some bytes, or else give one key of the JSON another value."""
    if keys := data.draw(st.sampled_from([[], list(re.finditer(rb'": ?([^,\n{\[}]+)', content))])):
        key, value = data.draw(st.sampled_from(keys)), json.dumps(data.draw(VALUES)).encode()
        return content[: key.start(1)] + value + content[key.end(1) :]
    start = data.draw(st.integers(0, len(content)))
    return (
        content[:start] + data.draw(st.binary(max_size=4)) + content[start + data.draw(st.integers(0, 999)) :]
    )


@given(st.data())
def test_a_damaged_baseline_is_read_or_refused_and_never_overwritten(tmp_path_factory, data):
    path = tmp_path_factory.mktemp("damaged") / "baseline.json"
    path.write_bytes(content := damaged(data, (RELEASED / "baseline.json").read_bytes()))
    try:
        known = baseline.read(path)
    except InputError:
        with pytest.raises(InputError, match=r"baseline\.json"):
            baseline.update(path, [])
        assert path.read_bytes() == content
    else:
        baseline.update(path, [])
        assert baseline.read(path) == known


@settings(max_examples=150)
@given(st.data())
def test_a_matrix_with_a_damaged_cell_is_still_reported(tmp_path_factory, data):
    [source] = (RELEASED / "matrix").iterdir()
    folder = tmp_path_factory.mktemp("damaged")
    shutil.copy(source / "matrix.json", folder)
    (folder / "cells").mkdir()
    cell = data.draw(st.sampled_from(sorted(source.glob("cells/*.json"))))
    (folder / "cells" / cell.name).write_bytes(damaged(data, cell.read_bytes()))
    cells, _ = shards.merged([folder])
    result = MatrixResult.of(cells, folder, changes=baseline.compare(cells, {}))
    assert result.status != 0  # the other cell is missing
    assert all(render(result) for render in (matrix.markdown, matrix.junit, matrix_page.page))


def test_a_damaged_trial_is_judged_or_refused_and_never_turns_clean(run_case, runtime):
    runtime.on("^segfault", lambda node: node.crash("slurmctld") or (0, ""))
    folder = run_case({"run": "segfault"}, failure={"signal": 6}).folder.path

    @settings(max_examples=150)
    @given(st.data())
    def check(data):
        path = data.draw(st.sampled_from(sorted(path for path in folder.rglob("*.*") if path.is_file())))
        whole = path.read_bytes()
        path.write_bytes(damaged(data, whole))
        try:
            assert open_result.open_result(folder).verdict != "clean"
        except InputError as error:
            assert str(folder) in str(error)
        finally:
            path.write_bytes(whole)

    check()


def cell(name, **keys):
    return Cell(**{"case": name, "scheduler": "slurm", "spec": "s", "version": "1", "reason": ""} | keys)


def test_runs_that_share_a_baseline_lose_nothing(tmp_path):
    with ThreadPoolExecutor(8) as threads:
        list(threads.map(lambda n: baseline.update(tmp_path / "baseline.json", [cell(str(n))]), range(24)))
    assert len(baseline.read(tmp_path / "baseline.json")) == 24


@pytest.mark.parametrize("command", ["matrix", "nightly"])
def test_a_shard_with_no_cells_does_not_pass(command, runs):
    ran = batchlab(command, "--case", "job-segfault", "--shard", "9/9", "-j", "1", "--json")
    assert (ran.status, ran.json["cells"]) == (125, [])
    assert 'errors="1"' in next(runs.glob("*/junit.xml")).read_text()


def test_control_characters_reach_no_report(tmp_path):
    result = MatrixResult.of([cell(ANSI, title=ANSI, reason=ANSI)], tmp_path, [ANSI])
    for render in (matrix.markdown, matrix.junit, matrix_page.page):
        assert (CONTROL.findall(render(result)), "0;title" in render(result)) == ([], True)


def test_control_characters_reach_no_terminal(write_case, tmp_path):
    log = f'01/02/25 10:00:00 ERROR "{ANSI}" at line 1 in file x.cpp\n'
    (tmp_path / "SchedLog").write_text(log)
    printed = [
        batchlab("cases", BAD_CASES / "ansi.yaml").out,
        batchlab("cases", BAD_CASES / "ansi.yaml", "--markdown").out,
        batchlab("cases", write_case(f"{json.dumps(ANSI)}: 1")).err,
        batchlab("triage", stdin=log).out,
        batchlab("bundle", tmp_path / "SchedLog", "--out", tmp_path / "out").out,
        (tmp_path / "out/report.md").read_text(),
    ]
    assert (all(printed), CONTROL.findall("".join(printed))) == (True, [])


@pytest.mark.parametrize(
    "arguments", [["cases"], ["cases", "--json"], ["--help"], ["show", *(RELEASED / "series").iterdir()]]
)
def test_a_closed_pipe_gives_141(arguments):
    reading, writing = os.pipe()
    os.close(reading)
    ran = subprocess.run([*COMMAND, *arguments], stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert (ran.returncode, ran.stderr) == (141, b"")


def test_output_that_cannot_be_written_gives_no_verdict():
    with open("/dev/full", "w") as full:
        assert subprocess.run([*COMMAND, "cases"], stdout=full).returncode == 125


@pytest.mark.parametrize(
    "arguments", [["repro"], ["repro", "x", "--runs", "0"], ["matrix", "--shard", "0"], ["x"]]
)
def test_json_is_one_object_also_for_a_mistyped_command(arguments):
    ran = batchlab(*arguments, "--json")
    assert (ran.status, ran.json["status"], bool(ran.json["error"])) == (2, 2, True)


@pytest.mark.parametrize(
    "content",
    [
        b"scheduler: slurm\nwitness: []",
        b"title: t\nscheduler: slrum\nwitness: []",
        b"title: t\nwitness: {run: x",
        b"Title: t\nScheduler: slurm",
        b"  title: t\n  scheduler: slurm\n  x: 1",
        b'{"title": "t", "scheduler": "slurm", "x": 1}',
        "title: t\nscheduler: slurm\nx: 1".encode("utf-16"),
        b"#" * 70_000 + b"\ntitle: t\nscheduler: slurm\nx: 1",
    ],
    ids=range(8),
)
def test_the_plugin_reports_a_broken_case_file(tmp_path, content):
    (tmp_path / "mine.yaml").write_bytes(content)
    assert "ERROR collecting mine.yaml" in pytest_in(tmp_path).stdout

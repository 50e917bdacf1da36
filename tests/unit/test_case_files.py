import pytest
from hypothesis import given
from hypothesis import strategies as st

from lab import schedulers, settings
from lab.case import load, templates
from lab.catalog import catalog
from lab.catalog.advice import advise
from lab.errors import InputError


@pytest.mark.parametrize("name", catalog.names())
def test_a_catalog_case_is_complete(name):
    case = catalog.find(name).definition
    assert case.description and case.references and case.witness and case.tested_on
    for version, verdict in case.tested_on.items():
        assert case.expected(version) in (verdict, "either")
    assert [version for version in case.fixed_in if case.expected(version) != "clean"] == []


@pytest.mark.parametrize(
    ("body", "complaint"),
    [
        (
            "observe: {name: a, run: b, expect: {lack: c}}",
            ":3: observe.expect.lack: unknown key; did you mean 'lacks'?",
        ),
        ("setle: 3", ":3: setle: unknown key; did you mean 'settle'?"),
        ("settle: soon", ":3: settle: 'soon' is no time span"),
        (
            "steps:\n- run: ls\n- run: ls\n  mayfail: true",
            ":6: steps[1].mayfail: unknown key; did you mean 'may_fail'?",
        ),
        ("steps:\n- rnu: ls", ":4: steps[0]: a step needs one of the keys run, submit"),
        ("steps:\n- run: ls\n  node: ep3", ":5: steps[0].node: no node 'ep3'"),
        (
            "steps:\n- repeat: 2\n  steps:\n  - kill: shedd",
            ":6: steps[0].steps[0].kill: htcondor has no daemon 'shedd'",
        ),
        ("steps:\n- stop: schedd\n  node: cm", ":5: steps[0].node: no schedd runs on cm"),
        ("steps:\n- submit: nothing.j2", ":4: steps[0].submit: no file 'nothing.j2'"),
        ("steps:\n- {submit: job.sub.j2, vars: {cpu: 8}}", "job.sub.j2 has no variable 'cpu'"),
        ("witness: {log: SchedLog, matches: ''}", ":3: witness.matches: an empty expression"),
        ("steps:\n- submit: ../outside", ":4: steps[0].submit: '../outside' lies outside"),
        ("steps:\n- wait: {log: SchedLog}", ":4: steps[0].wait.matches: this key is missing"),
        (
            "witness:\n- {log: SchedLog, matches: '('}",
            ":4: witness[0].matches: not a valid regular",
        ),
        ("affected: ['24.0.2']", ":3: affected[0]: '24.0.2' is no version range"),
        ("affected: ['<24']", ":3: affected: a case with affected versions needs a `failure`"),
        ("failure:\n  daemon: schedd\n  signl: 11", ":5: failure.signl: unknown key; did you mean 'signal'?"),
        ("failure: {}", "an empty failure would match anything"),
        ("pool:\n  config:\n    workers: A=1", ":5: pool.config.workers: no node 'workers'"),
        ("settle: 1\nsettle: 2", ":4: settle: this key is given twice"),
        ("releases: [debian:sid, /etc]", ":3: releases[1]: a case may name distributions and official"),
        ("releases: image:stranger/anything", ":3: releases: a case may name distributions and official"),
        ("releases:\n- lts\n- 1.1/build", ":5: releases[1]: unknown channel 'build'; choose from release,"),
        ("releases: [24.x.1]", ":3: releases[0]: a case may name distributions and official"),
        ("releases: ['debian:..']", ":3: releases[0]: a case may name distributions and official"),
        (
            "failure:\n- {kind: exit}\n- {kind: check}",
            ":5: failure[1].kind: the case has neither `checks` nor",
        ),
        ("pool: {files: {all: {/a/../../b: x}}}", "without '..'"),
        ("witness: {log: ../../secret, matches: x}", "a path within alice's home"),
        ("description: !!python/object/apply:os.getcwd []", "not valid YAML"),
        ("steps: [", "not valid YAML"),
        ("format: 2", ":3: format: this batchlab reads case format 1"),
        ("description: &a [*a]", "nested more than 50 levels"),
        ("description: " + "[" * 200, "nested more than 50 levels"),
        ("description: " + "x" * 2**20, "at most 1 MiB"),
        ("steps: {repeat: 9999, steps: [{repeat: 9999, steps: [{sleep: 0}]}]}", "at most 100,000 steps"),
    ],
    ids=lambda value: value[:30],
)
def test_a_mistake_is_named_with_its_file_line_and_key(write_case, body, complaint):
    path = write_case(body)
    with pytest.raises(InputError) as error:
        load.load_validated(path)
    assert str(error.value).startswith(str(path))
    assert complaint in str(error.value)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_case_reads_the_same_however_it_was_saved(tmp_path, encoding):
    original = settings.CASES / "htcondor/parallel-nonexistent.yaml"
    saved = tmp_path / "saved.yaml"
    saved.write_bytes(("\n\n" + original.read_text()).replace("\n", "\r\n").encode(encoding))
    assert load.load_validated(saved).definition == load.load_validated(original).definition


def test_a_version_is_never_read_as_a_number(write_case):
    assert load.load_validated(write_case("releases: [24.10, 24.0]")).definition.releases == ("24.10", "24.0")


def test_ranges_give_the_expected_verdict(write_case):
    body = "affected: ['>=24,<24.0.4']\nunknown: ['<23']\nrequires: ['>=9']\nfailure: {daemon: schedd}"
    case = load.load_validated(write_case(body)).definition
    assert [case.expected(version) for version in ("24.0.2", "10.0.1", "24.0.4")] == [
        "reproduced",
        "either",
        "clean",
    ]
    assert (case.applies_to("8.8.1"), case.applies_to("9.0.0")) == (False, True)


@pytest.mark.parametrize(
    "template",
    ["{{ missing }}", "{{ ''.__class__.__mro__[1].__subclasses__() }}", "{% include '/etc/passwd' %}"],
)
def test_a_template_that_cannot_or_may_not_render_is_refused(write_case, tmp_path, template):
    (tmp_path / "job.j2").write_text(template)
    with pytest.raises(InputError, match=r"steps\[0\].submit: cannot render job.j2"):
        load.load_validated(write_case("steps: [{submit: job.j2}]"))


def test_a_link_out_of_the_cases_folder_is_refused(write_case, tmp_path):
    (tmp_path / "job.sub").symlink_to("/etc/passwd")
    with pytest.raises(InputError, match="outside"):
        load.load_validated(write_case("steps: [{submit: job.sub}]"))


def test_a_variable_is_text_and_not_a_template(write_case):
    case = load.load_validated(write_case("steps: [{submit: job.sub.j2, vars: {arguments: '{{ 7 * 7 }}'}}]"))
    assert "arguments = {{ 7 * 7 }}\n" in templates.job_file(case, case.definition.steps[0])[1]


@given(st.data())
def test_a_damaged_case_loads_or_is_refused_by_name(tmp_path_factory, data):
    text = (settings.CASES / "htcondor/offline-ep.yaml").read_text()
    start = data.draw(st.integers(0, len(text)))
    damage = data.draw(st.text(":-[]{}&*!|'\"\n\t 0a", max_size=5))
    path = tmp_path_factory.mktemp("damaged") / "case.yaml"
    path.write_text(text[:start] + damage + text[start + data.draw(st.integers(0, 20)) :])
    try:
        assert load.load_validated(path).name == "case"
    except InputError as error:
        assert str(error).startswith(str(path))


@pytest.mark.parametrize("spec", ["1.1/build", "24.x.1", "debian:..", "2024.10"])
def test_a_stored_case_opens_even_if_its_release_cannot_exist(write_case, spec):
    assert load.parse_file(write_case(f"releases: ['{spec}']")).definition.releases == (spec,)


@pytest.mark.parametrize(
    ("scheduler", "daemon"),
    [(name, daemon) for name, scheduler in schedulers.SCHEDULERS.items() for daemon in scheduler.daemons],
)
def test_a_case_may_name_every_daemon_that_has_a_record(write_case, scheduler, daemon):
    components = ", ".join(schedulers.named(scheduler).components)
    path = write_case(
        f"pool: {{with: [{components}]}}\nsteps: [{{kill: {daemon}}}]\nfailure: {{daemon: {daemon}}}",
        scheduler,
    )
    assert load.load_validated(path).definition.failure[0].daemon == daemon


@pytest.mark.parametrize("scheduler", schedulers.SCHEDULERS)
def test_the_error_for_an_unknown_daemon_lists_the_known_ones(write_case, scheduler):
    with pytest.raises(InputError, match="has no daemon 'nothing'") as error:
        load.load_validated(write_case("failure: {daemon: nothing}", scheduler))
    assert str(error.value).endswith(", ".join(sorted(schedulers.named(scheduler).daemons)))


@pytest.mark.parametrize(
    ("scheduler", "version", "fixed_in", "shown", "fix"),
    [
        ("htcondor", "24.0.2", "main, 23.0.9, 24.3.0, 24.0.4", "24.0.4, 24.3.0, 23.0.9, main", "24.0.4"),
        ("htcondor", "24.1.1", "main, 24.x, 23, 25", "25, 23, main, 24.x", None),
        ("htcondor", "24.1.1", "25, v24.2.0", "v24.2.0, 25", "v24.2.0"),
        ("htcondor", "24", "main, 25, 24.0.4", "25, 24.0.4, main", None),
        ("htcondor", None, "main, 24.0.4, 23", "24.0.4, 23, main", None),
        ("slurm", "22.05.8", "22.05.next, 24, 22.05.9", "22.05.9, 24, 22.05.next", "22.05.9"),
    ],
)
def test_a_fix_that_is_no_version_comes_last_and_on_no_line(
    write_case, scheduler, version, fixed_in, shown, fix
):
    body = f"affected: ['>1']\nfailure: {{signal: 11}}\nfixed_in: [{fixed_in}]"
    advice = advise(load.load_validated(write_case(body, scheduler)), version)
    assert (", ".join(advice.fixed_in), advice.fix) == (shown, fix)


@pytest.mark.parametrize("daemon", schedulers.named("htcondor").daemons)
def test_a_case_may_name_every_daemon_that_the_detector_can_report(tmp_path, daemon):
    content = {"title": "A test", "scheduler": "htcondor", "failure": {"daemon": daemon}}
    assert load.from_dict(tmp_path / "mine.yaml", content).definition.failure[0].daemon == daemon
    assert {"job_router", "credd", "preen"} <= {known.name for known in schedulers.DAEMONS}

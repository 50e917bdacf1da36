import pytest
from hypothesis import given
from hypothesis import strategies as st

from lab import settings
from lab.case import catalog, load, templates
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
        ("setle: 3", ":3: setle: unknown key; did you mean 'settle'?"),
        ("settle: soon", ":3: settle: Input should be a valid number"),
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
            ":4: witness[0].matches: Input should be a valid regular",
        ),
        ("affected: ['24.0.2']", ":3: affected[0]: '24.0.2' is no version range"),
        ("affected: ['<24']", ":3: affected: a case with affected versions needs a `failure`"),
        ("failure:\n  daemon: schedd\n  signl: 11", ":5: failure.signl: unknown key; did you mean 'signal'?"),
        ("failure: {}", "an empty failure would match anything"),
        ("pool:\n  config:\n    workers: A=1", ":5: pool.config.workers: no node 'workers'"),
        ("settle: 1\nsettle: 2", ":4: settle: this key is given twice"),
        ("releases: [debian:sid, /etc]", ":3: releases[1]: a case may name distributions and official"),
        ("releases: image:stranger/anything", ":3: releases: a case may name distributions and official"),
        ("pool: {files: {all: {/a/../../b: x}}}", "without '..'"),
        ("witness: {log: ../../secret, matches: x}", "a path within alice's home"),
        ("description: !!python/object/apply:os.getcwd []", "not valid YAML"),
        ("steps: [", "not valid YAML"),
        ("format: 2", ":3: format: this batchlab reads case format 1"),
        ("description: &a [*a]", "more than 100,000 values"),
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
    original = settings.CASES / "parallel-nonexistent.yaml"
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
    text = (settings.CASES / "offline-ep.yaml").read_text()
    start = data.draw(st.integers(0, len(text)))
    damage = data.draw(st.text(":-[]{}&*!|'\"\n\t 0a", max_size=5))
    path = tmp_path_factory.mktemp("damaged") / "case.yaml"
    path.write_text(text[:start] + damage + text[start + data.draw(st.integers(0, 20)) :])
    try:
        assert load.load_validated(path).name == "case"
    except InputError as error:
        assert str(error).startswith(str(path))

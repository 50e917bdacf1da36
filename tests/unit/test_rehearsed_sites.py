"""What an upgrade says of a site's own files, scripts and jobs, on the fake engine."""

import json

import pytest
from fake_slurm import OK
from fake_upgrade import NEW, OLD, failed, on_new
from support import ROOT

from lab import schedulers
from lab.case import catalog, load
from lab.errors import InputError
from lab.report import upgrade as report
from lab.site import gather
from lab.site.config import adapt
from lab.upgrade import behaviour, packages, site_jobs


def logs(text):
    return lambda node: node.log("/var/log/slurm/slurmctld.log", text)


@pytest.mark.parametrize(
    ("old", "new", "decision", "is_told"),
    [
        ("", "MaxArraySize is no longer supported. Ignoring.", "no-go", True),
        ("MaxArraySize is deprecated", "MaxArraySize is no longer supported", "no-go", True),
        ("Ignoring MaxArraySize", "MaxArraySize is no longer supported", "no-go", True),
        ("", "MaxArraySize is deprecated", "go", True),
        ("Ignoring MaxArraySize", "Ignoring MaxArraySize", "go", False),
        ("", "Ignoring MailProg, which is the lab's own", "go", False),
    ],
)
def test_a_setting_of_the_site_that_is_now_ignored_is_no_go(upgrade, runtime, old, new, decision, is_told):
    runtime.on("starting slurmctld", lambda node: logs(new if node.version == NEW else old)(node))
    result = upgrade(config="KillWait=5\nMaxArraySize=5\n")
    assert (result.decision, "slurm.conf:2" in str([result.reasons, result.warnings])) == (decision, is_told)


def test_a_script_that_breaks_is_no_go_and_one_that_was_broken_is_a_warning(upgrade, runtime, tmp_path):
    (folder := tmp_path / "scripts").mkdir()
    for name in ("breaks", "broken", "fine"):
        (folder / name).write_text("#!/bin/sh\n")
    runtime.on(r"/breaks\)", on_new(lambda _: (3, "sacct: invalid field")))
    runtime.on(r"/broken\)", lambda _: (1, "no such host"))
    runtime.on("site-scripts", lambda _: OK)
    result = upgrade(scripts=folder)
    assert result.reasons == ["after the move: breaks exits with status 3: sacct: invalid field"]
    assert "broken exits with status 1" in str(result.warnings)


def test_a_refusal_by_the_sites_policy_names_the_option_that_would_help(upgrade, runtime, jobs_from):
    def policy(node):
        return (
            None
            if "--account=heron\n" in node.files["/etc/batchlab/job-options"]
            else (1, "name one with --account")
        )

    runtime.on("rehearsal submit ", policy)
    result = upgrade()
    assert (result.decision, "--job-option=--account=VALUE" in result.reasons[0]) == ("inconclusive", True)
    assert upgrade(job_options=["--account=heron"]).decision == "go"
    (jobs_from / "mine.sbatch").write_text("#!/bin/sh\n#SBATCH --nodes=9 --account heron\n")
    assert upgrade(jobs_from=jobs_from).decision == "go"


@pytest.mark.parametrize(
    ("old", "new", "decision", "said"),
    [
        (OK, OK, "go", ""),
        (OK, (1, "Parsing error at unrecognized key: MpiDefault"), "no-go", "slurm.conf:2: Parsing error"),
        (OK, (1, "Parse error in file /etc/slurm/slurm.conf line 3"), "no-go", "slurm.conf:3: Parse error"),
        (OK, (1, "Unable to process"), "no-go", "slurm.conf: Unable"),
        (OK, (0, 'The option "MpiDefault" is defunct'), "go", "slurm.conf:2: The option"),
    ],
)
def test_what_no_pool_can_run_is_given_to_both_parsers(upgrade, runtime, old, new, decision, said):
    runtime.on("lab-parse config", lambda node: new if node.version == NEW else old)
    result = upgrade(config="KillWait=5\nMpiDefault=pmix\nSuspendTime=5\n")
    assert (result.decision, said in str([result.reasons, result.warnings])) == (decision, True)
    assert ("after the move", "new jobs run") in [(check.stage, check.name) for check in result.checks]


def test_a_file_that_the_old_release_refuses_is_refused_with_each_line(upgrade, runtime):
    complaints = (
        "Parsing error at unrecognized key: Typo\nParse error in file /etc/slurm/slurm.conf line 3: x"
    )
    runtime.on("lab-parse config", lambda _: (1, complaints))
    with pytest.raises(InputError, match=r"(?s)conf:2: with this Typo, even .*conf:3: with this line, even"):
        upgrade(config="KillWait=5\nTypo=1\nSelectType select/linear\n")


@pytest.mark.parametrize(("on_the_old", "decision"), [(OK, "no-go"), ((1, "no plugin mpi/pmix"), "go")])
def test_a_missing_plugin_blocks_unless_the_old_build_lacks_it_too(upgrade, runtime, on_the_old, decision):
    runtime.on(
        "lab-parse plugin", lambda node: (1, "no plugin mpi/pmix") if node.version == NEW else on_the_old
    )
    result = upgrade(config="MpiDefault=pmix\n")
    assert (result.decision, "slurm.conf:1" in str([result.reasons, result.warnings])) == (decision, True)
    assert [edit.required for edit in result.config_edits] == [True] * (decision == "no-go")


def test_a_file_that_no_parser_looks_at_is_unread(upgrade, runtime, tmp_path):
    (tmp_path / "site").mkdir()
    (tmp_path / "site/topology.conf").write_text("SwitchName=a Nodes=b\n")
    assert upgrade(config="KillWait=5\n").coverage.parsed_only == 1
    runtime.on("lab-parse side", lambda _: (3, ""))
    result = upgrade(config="KillWait=5\n")
    assert (result.coverage.unread, "were not read at all" in str(result.warnings)) == (1, True)


def test_a_script_whose_pipeline_hides_the_error_is_no_go(upgrade, runtime, tmp_path):
    (folder := tmp_path / "scripts").mkdir()
    (folder / "usage").write_text("#!/bin/sh\n")
    printed = (0, "batchlab-it-has-printed\n")
    runtime.on(r"/usage\)", lambda node: (0, "sacct: invalid field\n") if node.version == NEW else printed)
    assert upgrade(scripts=folder).reasons == [
        "after the move: usage prints nothing any more, and complains: sacct: invalid field"
    ]


def test_a_kind_of_job_that_the_site_never_could_run_is_left_out(upgrade, runtime):
    runtime.on("submit array", lambda _: (1, "Invalid job array specification"))
    result = upgrade()
    assert (result.decision, [each.subject for each in result.not_rehearsed]) == ("go", ["array jobs"])


def test_security_settings_that_the_lab_cannot_host_are_set_aside_and_said_to_be(upgrade, runtime):
    runtime.on(
        "rehearsal submit ",
        lambda node: (1, "denied") if "auth/x" in node.files["/etc/slurm/slurm.conf"] else None,
    )
    result = upgrade(config="AuthType=auth/x\n")
    assert (result.decision, result.coverage.in_force, "security settings" in str(result.warnings)) == (
        "go",
        0,
        True,
    )


def test_the_catalogs_jobs_get_the_job_options(upgrade, runtime, tmp_path):
    content = {"title": "A bug", "scheduler": "slurm", "witness": {"run": "true"}, "unknown": f"=={NEW}"}
    case = load.from_dict(tmp_path / "a-bug.yaml", content)
    upgrade(cases=[case], job_options=["--account=heron"])
    files = runtime.pools[-1].nodes["ctl"].files
    assert (files["/etc/batchlab/job-options"], "/opt/job-options/bin/sbatch" in files) == (
        "--account=heron\n",
        True,
    )


@pytest.mark.parametrize(
    ("config", "decision", "said"),
    [
        ("KillWait=5", "go", "In a job's environment: LEVEL was 1 and is 2; SITE_TAG is gone."),
        ("SlurmctldParameters=SITE_TAG", "no-go", "is no longer in a job's environment"),
    ],
)
def test_a_variable_that_jobs_lose_blocks_if_the_site_names_it(upgrade, runtime, config, decision, said):
    before, after = "SITE_TAG=a\nLEVEL=1\nSLURM_JOB_ID=1\n", "LEVEL=2\nSLURM_JOB_ID=9\nADDED=1\n"
    runtime.on(
        "^cat /var/tmp/lab-probe",
        lambda node: (0, f"=== variables a job's environment\n{after if node.version == NEW else before}"),
    )
    result = upgrade(config=config)
    assert (result.decision, said in " ".join([*result.reasons, *result.warnings])) == (decision, True)
    assert {(each.name, each.change) for each in result.behaviour_changes} == {
        ("SITE_TAG", "gone"),
        ("LEVEL", "changed"),
        ("ADDED", "new"),
    }


@pytest.mark.parametrize(
    ("output", "shape"),
    [
        (
            json.dumps({"jobs": [{"id": 1, "state": ["A"]}]}),
            ".jobs (list)|.jobs[].id (number)|.jobs[].state (list)|.jobs[].state[] (text)",
        ),
        ("NodeName=n1 Arch=x86_64\n  CfgTRES=cpu=4,mem=4G", "NodeName|Arch|CfgTRES"),
        ("\n-- Schedd: ap : <1.2.3.4>\nOWNER  RUN_TIME\nalice 1", "OWNER|RUN_TIME"),
        ("", ""),
    ],
)
def test_only_the_keys_or_the_columns_of_an_output_are_kept(output, shape):
    assert "|".join(behaviour.parse(f"=== shape x\n{output}\n")[0]["the output of `x`"]) == shape


def test_a_value_that_differs_between_two_jobs_is_not_compared():
    text = "=== values a\nId=1\nSame=x\nPASSWORD=hunter2\n=== values a\nId=2\nSame=x\n"
    assert behaviour.parse(text)[0] == {"a": {"Id": None, "Same": "x", "PASSWORD": "[removed]"}}


@pytest.mark.parametrize(("is_asked", "action"), [(True, "their scripts restart"), (False, "do not do")])
def test_packages_that_do_not_restart_the_daemons_are_a_warning(
    upgrade, monkeypatch, tmp_path, is_asked, action
):
    def install(runtime, nodes, archive, service):
        for node in nodes:
            node.container.node.files["/etc/batchlab/version"] = NEW
        return is_asked

    monkeypatch.setattr(packages, "can_upgrade", lambda *_: True)
    monkeypatch.setattr(packages, "download", lambda *_: tmp_path)
    monkeypatch.setattr(packages, "install", install)
    result = upgrade()
    assert (result.decision, result.method, action in result.steps[0].action) == ("go", "packages", True)
    assert ("do not restart the daemons" in str(result.warnings)) is not is_asked


def test_the_page_has_what_a_change_request_needs(upgrade, runtime):
    runtime.on("lab-parse plugin", on_new(lambda _: (1, "no plugin <mpi/pmix>")))
    result = upgrade(config="KillWait=5\nMpiDefault=pmix\n", command="batchlab upgrade --password hunter2")
    page = report.page(result)
    for expected in (
        f"{result.provenance.date:%Y-%m-%d}",
        "batchlab upgrade --password [removed]",
        result.provenance.config_checksum,
        "1 were in force (50%)",
        "add --rollback",
        "no plugin &lt;mpi/pmix&gt;",
        f"install {NEW}",
        "laying the new release",
    ):
        assert expected in page
    assert [(step.role, step.down_seconds > 0) for step in result.steps] == [
        ("manager", True),
        ("worker", True),
    ]
    assert failed(result) == [("the site's files", "the new release takes the site's files")]
    assert OLD in page


@pytest.mark.parametrize("scheduler", schedulers.SCHEDULERS.values(), ids=lambda each: each.name)
def test_every_case_of_the_catalog_takes_a_sites_config(scheduler):
    given = gather.from_folder(ROOT / "examples" / scheduler.name / "site", scheduler)
    site = adapt(given, scheduler.rehearsal().config_format, {})
    for case in (each for each in catalog.cases() if each.definition.scheduler == scheduler.name):
        pool = site.under(case.definition.pool).model_dump(mode="json")
        assert load.from_dict(case.path, load.to_dict(case) | {"pool": pool}).definition.pool.config[
            "manager"
        ]


def test_a_word_such_as_token_in_a_name_takes_nothing_out_of_the_rehearsal(tmp_path):
    (tmp_path / "config.d").mkdir()
    (tmp_path / "config.d/50-password-auth").write_text(
        "JOB_TRANSFORM_Token = [ set_A = 1; ]\nSCHEDD_CRON_TOKEN_PERIOD = 5m\nDB_PASSWORD = hunter2\n"
    )
    (tmp_path / "check_password.sh").write_text("#!/bin/sh\n")
    (tmp_path / "pool_password").write_text("hunter3")
    scheduler = schedulers.named("htcondor")
    given = gather.from_folder(tmp_path, scheduler)
    kept = adapt(given, scheduler.rehearsal().config_format).kept["submit"]
    assert [setting.name for setting in kept] == ["JOB_TRANSFORM_Token", "SCHEDD_CRON_TOKEN_PERIOD"]
    assert [key.path.name for key in given.keys] == ["pool_password"]


def test_a_job_whose_name_is_part_of_a_dag_nodes_is_submitted(tmp_path):
    for name, text in {
        "run.sub": "queue",
        "prerun.sub": "queue",
        "a.dag": "# run.sub\nJOB A prerun.sub",
    }.items():
        (tmp_path / name).write_text(text)
    jobs = site_jobs.read(tmp_path, schedulers.named("htcondor").rehearsal()).jobs
    assert sorted(job.path.name for job in jobs) == ["a.dag", "run.sub"]


def test_a_new_error_of_a_script_that_always_had_some_is_no_go(upgrade, runtime, tmp_path):
    (folder := tmp_path / "scripts").mkdir()
    (folder / "usage").write_text("#!/bin/sh\n")
    runtime.on(r"/usage\)", on_new(lambda _: (0, "working\n+ PW=hunter2\nno module\n")))
    runtime.on(r"/usage\)", lambda _: (0, "working\nbatchlab-it-has-printed\n"))
    runtime.on("site-scripts", lambda _: OK)
    [reason] = upgrade(scripts=folder).reasons
    assert ("no module" in reason, "hunter2" in reason) == (True, False)


def test_a_byte_order_mark_is_a_warning(upgrade):
    assert "byte order mark" in str(upgrade(config="\ufeffKillWait=5\r\n").warnings)

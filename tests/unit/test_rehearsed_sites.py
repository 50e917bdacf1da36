"""What an upgrade says of a site's own files, scripts and jobs, on the fake engine."""

import pytest
from fake_runtime import VERSIONS
from fake_slurm import OK
from fake_upgrade import NEW, OLD, failed, on_new

from lab import schedulers
from lab.case import load
from lab.errors import InputError
from lab.report import upgrade as report
from lab.site.folder import files_in
from lab.upgrade.install import packages
from lab.upgrade.observe import site_jobs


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
    result = upgrade(config="KillWait=5\nMpiDefault=pmix\nSuspendTime=5\nWaitTime=1\n")
    assert (result.decision, said in str([result.reasons, result.warnings])) == (decision, True)
    assert ("after the upgrade", "new jobs run") in [(check.stage, check.name) for check in result.checks]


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
    result = upgrade(config="MpiDefault=pmix\nKillWait=5\n")
    assert (result.decision, "slurm.conf:1" in str([result.reasons, result.warnings])) == (decision, True)
    assert [edit.required for edit in result.config_edits] == [True] * (decision == "no-go")


def test_a_file_that_no_parser_looks_at_is_unread(upgrade, runtime, tmp_path):
    (tmp_path / "site").mkdir()
    (tmp_path / "site/topology.conf").write_text("SwitchName=a Nodes=b\n")
    assert upgrade(config="KillWait=5\n").coverage.parsed_only == 1
    runtime.on("lab-parse side", lambda _: (3, ""))
    result = upgrade(config="KillWait=5\n")
    assert (result.coverage.unread, result.decision) == (1, "inconclusive")
    assert upgrade(config="KillWait=5\n", accepted={result.doubts[0].id: "unused"}).decision == "go"


def test_a_config_that_hardly_reaches_a_daemon_decides_nothing(upgrade):
    cgroups = "ProctrackType=proctrack/cgroup\nTaskPlugin=task/cgroup\n"
    decisions = [
        upgrade(config=cgroups + more).decision for more in ("", "KillWait=5", "KillWait=5\nWaitTime=1")
    ]
    assert decisions == ["inconclusive", "inconclusive", "go"]


def test_a_pool_that_does_not_work_with_the_sites_security_decides_nothing(upgrade, runtime):
    runtime.on(
        "rehearsal submit ",
        lambda node: (1, "denied") if "auth/x" in node.files["/etc/slurm/slurm.conf"] else None,
    )
    assert upgrade(config="AuthType=auth/x\n").decision == "inconclusive"


@pytest.mark.parametrize(
    ("old", "new", "decision"),
    [
        ("", "error: lua: /etc/slurm/job_submit.lua:3: attempt to index a nil value", "no-go"),
        (
            "",
            'File "/etc/slurm/hook.py", line 4, in <module>\n  import classad\nImportError: no classad',
            "no-go",
        ),
        ("error: hook.py: timed out after 5 s", "error: hook.py: timed out after 10 s", "go"),
        ("error: hook.py: timed out after 5 s", "error: hook.py: the format is not supported", "no-go"),
        ("", "hook.py was killed by signal 15, which is an error", "go"),
        ("", "running /etc/slurm/on-error.sh", "go"),
        ("", "error: /usr/lib/another.py failed", "go"),
    ],
)
def test_a_new_error_that_names_one_of_the_sites_files_is_no_go(upgrade, runtime, old, new, decision):
    runtime.on("starting slurmctld", lambda node: logs(new if node.version == NEW else old)(node))
    files = dict.fromkeys(["job_submit.lua", "hook.py", "on-error.sh"], "#!/bin/sh\n")
    assert upgrade(config="KillWait=5\n", files=files).decision == decision


@pytest.mark.parametrize(
    ("new", "decision"),
    [
        ("error: _run: SlurmctldPrimaryOnProg exit status 1:0", "no-go"),
        ("_run: Running SlurmctldPrimaryOnProg", "go"),
        ("error: SlurmctldPrimaryOffProg exit status 1:0", "go"),
    ],
)
def test_a_new_error_may_name_a_sites_program_by_its_setting(upgrade, runtime, new, decision):
    runtime.on("starting slurmctld", on_new(logs(new)))
    result = upgrade(config="SlurmctldPrimaryOnProg=/etc/slurm/on.sh\n", files={"on.sh": "#!/bin/sh\n"})
    assert (result.decision, "on.sh" in str(result.reasons)) == (decision, decision == "no-go")


@pytest.mark.parametrize(
    ("table", "decision", "said"),
    [
        ("Name|Priority\nnormal|0\nvery_long_jobs|1\n", "go", ""),
        (
            "$ sacctmgr show qos\r\n    Name   Priority\r\n-------- ----\r\n  normal 0\r\nvery_long+ 1\r\n",
            "go",
            "",
        ),
        ("Priority,Name\n0,normal\n1,very_long\n", "no-go", "name 2 of AllowQos"),
        ("normal very_long_jobs\n", "inconclusive", "sacctmgr -P show qos"),
    ],
)
def test_a_qos_that_a_partition_names_must_be_known_to_exist(upgrade, monkeypatch, table, decision, said):
    config = "KillWait=5\nAccountingStorageType=accounting_storage/slurmdbd\n"
    config += "PartitionName=all Nodes=ALL AllowQos=normal,Very_Long_Jobs DenyQos=ALL\n"
    monkeypatch.setitem(VERSIONS, "bookworm", "24.11.5")
    monkeypatch.setitem(VERSIONS, "trixie", "25.11.2")
    result = upgrade(config=config, files={"qos.txt": table})
    assert (result.decision, said in str(result.reasons)) == (decision, True)


def test_no_default_of_the_labs_stays_under_a_sites_config(upgrade, runtime):
    result = upgrade(config="SelectType=select/linear\nPartitionName=all Nodes=ALL Default=YES\n")
    text = runtime.pools[-1].nodes["ctl"].files["/etc/slurm/slurm.conf"]
    assert [name for name in ("SelectTypeParameters", "ReturnToService", "MpiDefault") if name in text] == []
    assert [line.split()[0] for line in text.splitlines() if "Default=YES" in line] == ["PartitionName=all"]
    assert ("ProctrackType" in result.set_by_the_lab, "SelectType" in result.set_by_the_lab) == (True, False)


def test_the_catalogs_jobs_get_the_job_options(upgrade, runtime, tmp_path):
    content = {"title": "A bug", "scheduler": "slurm", "witness": {"run": "true"}, "unknown": f"=={NEW}"}
    case = load.from_dict(tmp_path / "a-bug.yaml", content)
    upgrade(cases=[case], job_options=["--account=heron"])
    files = runtime.pools[-1].nodes["ctl"].files
    assert (files["/etc/batchlab/job-options"], "/opt/job-options/bin/sbatch" in files) == (
        "--account=heron\n",
        True,
    )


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
        "--no-rollback",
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


def test_a_job_whose_name_is_part_of_a_dag_nodes_is_submitted(tmp_path):
    for name, text in {
        "run.sub": "queue",
        "prerun.sub": "queue",
        "a.dag": "# run.sub\nJOB A prerun.sub",
    }.items():
        (tmp_path / name).write_text(text)
    jobs = site_jobs.among(files_in(tmp_path), schedulers.named("htcondor").upgrade_profile())
    assert sorted(job.path.name for job in jobs) == ["a.dag", "run.sub"]


def test_a_byte_order_mark_is_a_warning(upgrade):
    assert "byte order mark" in str(upgrade(config="\ufeffKillWait=5\r\n").warnings)

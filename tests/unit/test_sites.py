"""A site's config, on its way into the lab."""

from types import SimpleNamespace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import ROOT, batchlab

from lab import schedulers
from lab.case.pool_spec import PoolSpec
from lab.case.schema import Precondition
from lab.catalog import catalog
from lab.errors import InputError
from lab.schedulers.roles import BASIC_ROLES
from lab.site import config, gather, load, playbook
from lab.site.site import Coverage, SkippedSetting
from lab.site.uses import Uses
from lab.upgrade.observe import effective_config


def site_in(folder, name, **more):
    scheduler = schedulers.named(name)
    return config.adapt(gather.from_folder(folder, scheduler), scheduler.config_format(), **more)


@pytest.fixture
def read(tmp_path):
    def site(files, scheduler="htcondor", **more):
        for name, text in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_bytes(text.encode())
        return site_in(tmp_path, scheduler, **more)

    return site


def example(scheduler):
    return site_in(ROOT / "examples" / scheduler / "site", scheduler)


@pytest.mark.parametrize(
    ("line", "is_met"),
    [
        ("JOB_ROUTER_SCHEDD1_NAME = a@b", True),
        ("job_router_schedd1_pool = cm", True),
        ("JOB_ROUTER_SCHEDD2_POOL = cm", False),
    ],
)
def test_a_precondition_may_name_a_family_of_settings(read, line, is_met):
    family = Precondition(says="the source is named", setting="JOB_ROUTER_SCHEDD1_*")
    assert read({"condor_config": line}).meets(family) is is_met


@pytest.mark.parametrize("scheduler", ["htcondor", "slurm"])
def test_nothing_of_production_reaches_the_lab(scheduler):
    site = example(scheduler)
    assert "example.org" not in repr(site.setup(PoolSpec()).config)
    assert {"CONDOR_HOST", "SlurmctldHost"} & {remark.subject for remark in site.overridden}
    assert any("cgroup" in remark.why for remark in site.not_rehearsed)


@pytest.mark.parametrize(
    ("scheduler", "file", "line", "capability"),
    [
        ("htcondor", "10-x.conf", "CGROUP_MEMORY_LIMIT_POLICY = hard", "cgroups"),
        ("htcondor", "10-x.conf", "HIBERNATE_CHECK_INTERVAL = 300", "power"),
        ("slurm", "slurm.conf", "ProctrackType=proctrack/cgroup", "cgroups"),
        ("slurm", "slurm.conf", "PrologFlags=Contain", "cgroups"),
        ("slurm", "slurm.conf", "SuspendTime=600", "power"),
    ],
)
def test_a_setting_is_in_force_only_on_nodes_that_declare_what_it_needs(
    read, scheduler, file, line, capability
):
    for declared in [(), ("cgroups",), ("power",)]:
        site = read({file: line}, scheduler, capabilities=declared)
        assert bool(site.coverage().in_force) is (capability in declared)


def test_roles_and_scripts_find_their_places():
    setup = example("htcondor").setup()
    assert ["USER_JOB_WRAPPER" in setup.config[role] for role in ("worker", "submit")] == [True, False]
    assert b"SITE_WRAPPED" in setup.files["worker"]["/usr/local/libexec/job-wrapper.sh"].data
    assert {"/etc/slurm/job_submit.lua", "/opt/site/prolog.sh"} <= set(example("slurm").files["manager"])


def test_a_line_that_the_lab_cannot_read_is_left_to_the_schedulers_parser(read):
    site = read({"10-x.conf": "A = B\n$(A)_PLUGIN = /bin/true\n"})
    assert (site.setup(PoolSpec()).config["worker"], site.coverage()) == ("A = B\n", Coverage(2, 1, 0, 1, 0))


def test_a_site_can_neither_sleep_nor_tune_the_kernel(read):
    text = "STARTD.HIBERNATION_PLUGIN = /bin/true\nhibernate_check_interval = 5\nENABLE_KERNEL_TUNING = true\nA = 1\n"
    assert read({"10-x.conf": text}).setup(PoolSpec()).config["worker"] == "A = 1\n"


@pytest.mark.parametrize(("interval", "exposed"), [("300", True), ("0", False)])
def test_preconditions_go_by_the_values_that_the_scheduler_works_out(read, interval, exposed):
    worked_out = {
        role: {"hibernate_check_interval": interval, "startd.hibernate": '"RAM"'} for role in BASIC_ROLES
    }
    site = read({"10-x.conf": 'HIBERNATE_CHECK_INTERVAL = $(N1)\nHIBERNATE = "RAM"'}, worked_out=worked_out)
    assert all(map(site.meets, catalog.find("offline-ep").definition.preconditions)) is exposed


def test_keys_stay_behind_whatever_they_are_called(read):
    files = {
        "config.d/10-password-auth": "SEC_PASSWORD_FILE = /etc/condor/k\n",
        "check_password.sh": "#!/bin/sh\n",
    }
    site = read(
        files | {"passwords.d/POOL": "a", "k": "b", "db_password": "c", "set": '{"keys":[{"kty":"oct"}]}'}
    )
    assert {remark.subject for remark in site.overridden} == {"POOL", "k", "db_password", "set"}
    assert list(site.files["worker"]) == ["/etc/condor/check_password.sh"]


@pytest.mark.parametrize(
    "line",
    [
        "START = TARGET.GPUs_Capability == 8.0 && TARGET.HasToken =?= true",
        "IS_LOGIN_HOST = False",
        "SEC_TOKEN_MAX_AGE = 86400",
        "JOB_TRANSFORM_Add_Log = [ set_Logged = true; ]",
        'JOB_TRANSFORM_Set_Executable = SET Cmd "/opt/no/such"',
        "SYSTEM_PERIODIC_HOLD_CgroupMem = MemoryUsage > RequestMemory",
        "SYSTEM_PERIODIC_REMOVE_History = JobStatus == 4",
        "GROUP_QUOTA_group_ops.log = 5",
        "VM_JOBS_LIMIT = 3",
        "use FEATURE : StartdCronPeriodic(DockerCheck, 300, /bin/true)",
        "FILETRANSFER_PLUGINS = /opt/missing, $(FILETRANSFER_PLUGINS)",
        "NEGOTIATOR_INTERVAL = 120",
    ],
)
def test_no_setting_is_dropped_for_a_word_in_its_name_or_value(read, line):
    site = read({"10-x.conf": line})
    assert (site.setup().config["worker"], site.coverage()) == (f"{line}\n", Coverage(total=1, in_force=1))


def test_a_cases_short_timers_win_over_the_sites(read):
    site = read({"10-x.conf": "NEGOTIATOR_INTERVAL = 120"})
    pools = (PoolSpec(), PoolSpec(timers="stock"))
    assert ["120" in site.setup(pool).config["manager"] for pool in pools] == [False, True]


@pytest.mark.parametrize(
    ("names", "scheduler", "said"),
    [
        (["worker/20.conf", "execute/20.conf"], "htcondor", "execute and worker are both for the worker"),
        (["cm01/config.d/10.conf", "ep01/config.d/10.conf"], "htcondor", "cm01 and ep01 each hold a config"),
        (["head/slurm.conf", "node1/slurm.conf"], "slurm", "head and node1 each hold a config"),
        (["cm01/10.conf", "ep01/10.conf"], "htcondor", "is each role's folder named"),
    ],
)
def test_folders_of_several_machines_are_never_merged(read, names, scheduler, said):
    with pytest.raises(InputError, match=said):
        read(dict.fromkeys(names, "KillWait=1"), scheduler)


def test_a_hosts_folder_beside_the_shared_config_is_unread(read):
    site = read({"config.d/10.conf": "A = 1", "gpu01/config.d/10.conf": "A = 2", "policy": "START = false"})
    assert (site.setup().config["worker"], len(site.unread)) == ("A = 1\n", 2)


def test_a_config_inside_one_more_folder_is_found(read):
    assert read({"copy/etc/condor/config.d/10.conf": "A = 1"}).setup().config["worker"] == "A = 1\n"


def test_every_file_that_is_left_out_is_named(read):
    files = {"slurm.conf": "Prolog=/etc/slurm/p.sh", "p.sh": "#!/bin/sh\ncat users.txt", "users.txt": "bob"}
    site = read(files | {"slurm.conf.bak": "A=1", "nodes.conf": "A=1", "caf\udce9.txt": "x"}, "slurm")
    assert {each.subject for each in site.not_rehearsed} == {"slurm.conf.bak", "nodes.conf", "caf\\xe9.txt"}


def test_a_path_that_could_be_either_of_two_files_is_refused(read):
    files = {"a/run.sh": "#!/bin/sh\n", "b/run.sh": "#!/bin/bash\n"}
    site = read(files | {"slurm.conf": "Prolog=/opt/b/run.sh"}, "slurm")
    assert site.files["worker"]["/opt/b/run.sh"].shown.endswith("b/run.sh")
    with pytest.raises(InputError, match=r"slurm.conf:1: /opt/c/run.sh could be"):
        read({"slurm.conf": "Prolog=/opt/c/run.sh"}, "slurm")


def test_a_prolog_that_the_site_did_not_bring_is_not_rehearsed(read):
    site = read({"slurm.conf": "Prolog=/x/pro.d/*\nEpilog=/x/gone\n", "pro.d/a": "#!/bin/sh\n"}, "slurm")
    assert [remark.subject for remark in site.not_rehearsed] == ["Epilog"]
    assert "/x/pro.d/a" in site.files["worker"]


@pytest.mark.parametrize(
    ("name", "text", "said"),
    [
        ("10-x.conf", "A @=end\nx\n", "10-x.conf:1: this block has no closing @end"),
        ("notes.txt", "A = 1", "gives no htcondor settings"),
    ],
)
def test_config_that_cannot_be_followed_is_refused_before_any_image_is_built(tmp_path, name, text, said):
    (tmp_path / name).write_text(text)
    scheduler = "slurm" if name == "slurm.conf" else "htcondor"
    ran = batchlab("upgrade", "--from", "x", "--to", "y", "--scheduler", scheduler, "--site", tmp_path)
    assert (ran.status, said in ran.err) == (2, True), ran.err


@pytest.mark.parametrize(("name", "scheduler"), [("10-x.conf", "htcondor"), ("slurm.conf", "slurm")])
def test_a_bom_and_crlf_change_nothing(read, name, scheduler):
    text = "KillWait=\\\n5\n\n# words\nMaxJobCount=9\n"
    assert read({name: "\ufeff" + text.replace("\n", "\r\n")}, scheduler) == read({name: text}, scheduler)


CONFIG_FILES = {"htcondor": "10-x.conf", "slurm": "slurm.conf"}
# Random letters would hardly ever get past a parser's first line, so most lines begin as real ones do.
OPENINGS = {
    "htcondor": [
        *(
            "A = ",
            "A @=end",
            "@end",
            "HIBERNATE = $(A)",
            "USER_JOB_WRAPPER = ",
            "COLLECTOR_PERSISTENT_AD_LOG=",
        ),
        *("use ROLE : ", "use FEATURE:GPUs", "include : ", "include ifexist : ", "include command : "),
        *("if true", "elif a", "else", "endif", "error : ", "[", "#", ""),
    ],
    "slurm": [
        *(
            "KillWait=",
            "Prolog=",
            "PrologFlags=x11",
            "PartitionName=",
            "PartitionName=debug Nodes=",
            "NodeName=",
        ),
        *("KillWait=1 PartitionName=", "Include ", "#", ""),
    ],
}
WORDS = ["other", "10-x.conf", "slurm.conf", "/x/*", "/..", "$(A)", "A=", *'a=@:\\ #$()"/,|[\r\0\x0c\u00e9']


def config_text(scheduler):
    tail = st.just("") | st.lists(st.sampled_from(WORDS), max_size=4).map("".join)
    line = st.tuples(st.sampled_from(OPENINGS[scheduler]), tail).map("".join)
    return st.lists(line, max_size=5).map("\n".join)


@pytest.mark.parametrize("scheduler", CONFIG_FILES)
def test_any_text_gives_a_site_or_a_message(tmp_path_factory, scheduler):
    folder, outcomes = tmp_path_factory.mktemp("site"), set()
    preconditions = [wanted for case in catalog.cases() for wanted in case.definition.preconditions]

    @settings(max_examples=300)
    @given(config_text(scheduler), config_text(scheduler))
    def fuzz(text, included):
        (folder / CONFIG_FILES[scheduler]).write_bytes(text.encode())
        (folder / "other").write_bytes(included.encode())
        try:
            site = site_in(folder, scheduler)
        except InputError as error:
            assert str(folder) in str(error)
            outcomes.add("error")
            return
        coverage = site.coverage()
        assert coverage.total == coverage.in_force + coverage.adapted + coverage.parsed_only + coverage.unread
        assert all(site.meets(precondition) in (True, False) for precondition in preconditions)
        # A line that ended in a backslash would swallow the lab's own next line.
        for adapted in site.setup(PoolSpec()).config.values():
            (again / CONFIG_FILES[scheduler]).write_bytes(f"{adapted}Last=1\n".encode())
            assert (
                gather.from_folder(again, schedulers.named(scheduler)).written["worker"][-1].text == "Last=1"
            )
        outcomes.add("site")

    again = tmp_path_factory.mktemp("adapted")
    fuzz()
    assert outcomes == {"site", "error"}


@pytest.mark.parametrize(
    ("scheduler", "old", "new", "warned"),
    [
        ("htcondor", "10.0.9", "23.0.1", False),
        ("htcondor", "23.9.6", "25.14.1", True),
        ("slurm", "20.11.4", "22.05.8", False),
        ("slurm", "22.05.8", "24.05.1", True),
        ("slurm", "23.02.7", "24.11.5", False),
        ("slurm", "22.05.8", "24.11.5", True),
    ],
)
def test_a_jump_that_upstream_does_not_support_gets_a_warning(scheduler, old, new, warned):
    assert bool(schedulers.named(scheduler).upgrade_profile().jump_warning(old, new)) is warned


def test_a_slurm_site_is_not_taken_for_htcondor_config(read):
    with pytest.raises(InputError, match="add --scheduler slurm"):
        read({"slurm.conf": "KillWait=5\n"})


def test_a_playbook_with_no_settings_is_explained_by_its_unmatched_plays(monkeypatch, tmp_path):
    play, task = (
        SkippedSetting("play 'x'", "a:1", "no node"),
        SkippedSetting("task 'y'", "a:2", "see --group"),
    )
    result = playbook.PlaybookResult({"worker": []}, [play, task], [play])
    monkeypatch.setattr(playbook, "run_and_collect", lambda *_: result)
    with pytest.raises(InputError, match=r"gives no slurm settings\. play 'x': no node\. Is --scheduler"):
        gather.from_playbook(None, tmp_path, None, SimpleNamespace(scheduler="slurm"), {})


def test_a_linked_folder_is_read_and_a_dangling_link_is_refused(read, tmp_path, tmp_path_factory):
    (elsewhere := tmp_path_factory.mktemp("roles")).joinpath("10-x.conf").write_text("A = 1\n")
    (tmp_path / "worker").symlink_to(elsewhere)
    assert read({}).setup(PoolSpec()).config["worker"] == "A = 1\n"
    (elsewhere / "20-y.conf").symlink_to("/nowhere/20-y.conf")
    with pytest.raises(InputError, match="which is not there"):
        read({})
    (elsewhere / "20-y.conf").unlink()
    (elsewhere / "again").symlink_to(tmp_path)
    with pytest.raises(InputError, match="a folder that holds it"):
        read({})


@pytest.mark.parametrize(
    ("scheduler", "text", "kept"),
    [
        ("slurm", "PreemptMode=REQUEUE\nPreemptType=preempt/qos\nKillWait=5\n", ["KillWait"]),
        (
            "slurm",
            "PreemptMode=REQUEUE\nPreemptType=preempt/partition_prio\n",
            ["PreemptMode", "PreemptType"],
        ),
        (
            "htcondor",
            "HAD_LIST = a, b\nMASTER_NEGOTIATOR_CONTROLLER = HAD\nWANT_VACATE : False\n",
            ["WANT_VACATE"],
        ),
    ],
)
def test_settings_that_depend_on_each_other_go_or_stay_together(read, scheduler, text, kept):
    assert [
        setting.name for setting in read({CONFIG_FILES[scheduler]: text}, scheduler).kept["worker"]
    ] == kept


@pytest.mark.parametrize(("text", "parallel"), [("A = 1", False), ('DedicatedScheduler = "x@y"', True)])
def test_only_a_site_with_a_dedicated_scheduler_gets_parallel_jobs(read, text, parallel):
    rehearsal = schedulers.named("htcondor").upgrade_profile().for_site(read({"10-x.conf": text}).names)
    assert ("parallel" in [kind.name for kind in rehearsal.kinds], "ep3" in rehearsal.config) == (
        parallel,
        parallel,
    )


@pytest.mark.parametrize(
    ("key", "value", "plugins"),
    [
        ("TaskPlugin", "task/cgroup,affinity", ["task/cgroup", "cgroup/v2?", "task/affinity"]),
        ("mpidefault", "pmix", ["mpi/pmix"]),
        ("CgroupPlugin", "cgroup/v2", ["cgroup/v2"]),
        ("SwitchType", "switch/none", []),
        ("GresTypes", "gpu", []),
        ("AccountingStorageTRES", "gres/gpu", []),
    ],
)
def test_the_plugins_that_a_setting_names(key, value, plugins):
    assert list(schedulers.named("slurm").config_format().plugins(key, value)) == plugins


def test_every_setting_is_counted_once_and_no_config_file_is_passed_over_in_silence(read):
    files = {
        "slurm.conf": "KillWait=5\nSlurmctldHost=a\nTaskPlugin=task/cgroup\n",
        "cgroup.conf": "# words\nConstrainCores=yes\n",
        "burst_buffer.conf": "Flags=x\nPollInterval=1\n",
    }
    site = read(files, "slurm")
    assert site.coverage() == Coverage(total=6, in_force=1, adapted=1, parsed_only=2, unread=2)
    assert (
        load._with_unread(site, [file for file in site.all_files if file.path.name == "cgroup.conf"])
        .coverage()
        .unread
        == 3
    )
    assert not [path for path in site.files["worker"] if path.endswith(".conf")]


@pytest.mark.parametrize(
    ("scheduler", "text", "components", "gpus"),
    [
        ("slurm", "accountingstoragetype=accounting_storage/slurmdbd", ["accounting"], 0),
        ("slurm", "SlurmctldHost=a\nGresTypes=mps,gpu", [], 2),
        ("slurm", "SlurmctldHost=a\nSlurmctldHost=b\nAuthAltTypes=auth/jwt", ["rest", "backup"], 0),
        ("slurm", "ControlMachine=a\nBackupController=b", ["backup"], 0),
        ("htcondor", "DAEMON_LIST = MASTER, SCHEDD, job_router, CREDD", ["job-router", "credd"], 0),
        ("htcondor", "SLOT_TYPE_1 = cpus=8, GPUs=4\nNUM_SLOTS_TYPE_1 = 2", [], 8),
    ],
)
def test_a_site_gets_the_components_that_its_settings_ask_for(read, scheduler, text, components, gpus):
    pool = read({CONFIG_FILES[scheduler]: text}, scheduler).equipped(PoolSpec())
    assert (list(pool.components), pool.gpus) == (components, gpus)


def test_settings_that_need_a_component_are_in_force_only_with_it(read):
    files = {
        "slurm.conf": "AccountingStorageType=accounting_storage/slurmdbd\n"
        "PreemptType=preempt/qos\nPreemptMode=CANCEL\n",
        "slurmdbd.conf": "StoragePass=hunter2\nTrackWCKey=yes\nPurgeJobAfter=1\nArchiveJobs=yes\n",
    }
    pool = read(files, "slurm").setup()
    assert ("preempt/qos" in pool.config["manager"], pool.config["database"]) == (True, "TrackWCKey=yes\n")
    assert "Preempt" not in read(files, "slurm", without={"accounting"}).setup().config["manager"]


def test_a_machine_grows_to_hold_the_sites_slots(read):
    adapted = (
        read({"10-x.conf": "SLOT_TYPE_1 = cpus=16, ram=8000\nNUM_SLOTS_TYPE_1 = 2\n"})
        .setup(PoolSpec())
        .config
    )
    assert adapted["worker"].endswith("NUM_CPUS = 32\nMEMORY = 16000\n")


def test_the_sites_security_is_kept_and_the_lab_is_let_in(read):
    text = "SEC_DEFAULT_AUTHENTICATION_METHODS = PASSWORD\n"
    text += "ALLOW_DAEMON = condor_pool@x.example.org\nDENY_WRITE = bob@*\n"
    lines = read({"10-x.conf": text}).setup(PoolSpec()).config["worker"].splitlines()
    assert lines[:3] == [
        "SEC_DEFAULT_AUTHENTICATION_METHODS = PASSWORD",
        "DENY_WRITE = bob@*",
        "ALLOW_DAEMON = condor@*, condor_pool@*, root@*",
    ]
    assert not [
        line for line in lines if line.startswith(("SEC_DAEMON", "SEC_DEFAULT")) and "IDTOKENS" in line
    ]


def test_a_method_that_the_lab_lacks_does_not_count_as_in_force(read):
    site = read({"10-x.conf": "SEC_DEFAULT_AUTHENTICATION_METHODS = FS, KERBEROS\n"})
    assert (site.coverage().in_force, "METHODS), IDTOKENS\n" in site.setup(PoolSpec()).config["worker"]) == (
        0,
        True,
    )


def test_a_further_daemon_runs_in_the_rehearsal_or_its_settings_are_not_in_force(read):
    text = (
        "DAEMON_LIST = MASTER S2 KBDD\nS2 = /usr/sbin/condor_schedd\nS2.SPOOL = /srv/s2\nKBDD_DEBUG = D_ALL\n"
    )
    site = read({"10-x.conf": text})
    assert site.coverage() == Coverage(total=4, in_force=2, adapted=1, parsed_only=1)
    listed = {role: "DAEMON_LIST" in text for role, text in site.setup().config.items()}
    assert listed == {"manager": False, "submit": True, "worker": False}
    assert "DAEMON_LIST" not in site.setup(PoolSpec()).config["submit"]


def test_the_checksum_follows_the_content_and_not_the_folder(read, tmp_path_factory):
    (elsewhere := tmp_path_factory.mktemp("copy")).joinpath("10-x.conf").write_text("A = 1\n")
    first = read({"10-x.conf": "A = 1\n"}).checksum()
    assert site_in(elsewhere, "htcondor").checksum() == first != read({"10-x.conf": "A = 2\n"}).checksum()


def test_changed_defaults_are_ranked_by_how_they_touch_the_site(read):
    site = read({"10-x.conf": "KILL = $(WANT_SUSPEND)\nDAGMAN_MAX_JOBS_IDLE = 5\nJOB_START_DELAY = 1\n"})
    names = ["ABORT", "JOB_ROUTER_X", "DAGMAN_USE_STRICT", "WANT_SUSPEND", "KILL"]
    found = effective_config.between(
        {"worker": dict.fromkeys(names, "1")}, {"worker": dict.fromkeys(names, "2")}, site, Uses(site)
    )
    assert [(each.setting, bool(each.touches)) for each in found] == [
        ("KILL", True),
        ("WANT_SUSPEND", True),
        ("ABORT", False),
        ("DAGMAN_USE_STRICT", False),
        ("JOB_ROUTER_X", False),
    ]


@pytest.mark.parametrize(
    ("nodes", "kept"),
    [
        ("NodeName=rock[1-2] CPUs=9", "NodeName=rock[1-2] CPUs=9\n"),
        ("NodeName=rock1 NodeAddr=10.0.0.1 State=CLOUD CPUs=9", "NodeName=rock1 CPUs=9\n"),
        ("NodeName=n[1-20]", "\n"),
        ("NodeName=rock[1-20000]", "\n"),
    ],
)
def test_the_rehearsal_knows_the_sites_nodes_unless_they_clash_with_the_labs(read, nodes, kept):
    site = read({"slurm.conf": nodes}, "slurm")
    debug = "PartitionName=debug Nodes=@workers@ Default=YES\n"
    assert site.setup().config["manager"] == kept.lstrip() + debug
    assert "NodeName" not in site.setup(PoolSpec()).config["manager"]

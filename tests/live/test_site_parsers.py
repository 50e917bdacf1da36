"""What the real parsers of two releases say to a site's files. incidents.md numbers the incidents."""

import shutil
import subprocess

import pytest
from fake_upgrade import write_files
from support import ENGINE, batchlab, skip_unless_sid_is_built
from upgrade_inputs import release

from lab import schedulers
from lab.errors import InputError
from lab.release import image
from lab.release.build_container import build_container, commit
from lab.site import acceptance, gather, parser
from lab.site.config import adapt

pytestmark = pytest.mark.engine


@pytest.fixture
def ask(tmp_path):
    def answers(files, old, new=None, scheduler="slurm"):
        given = gather.from_folder(write_files(tmp_path, files), schedulers.named(scheduler))
        both = [release(scheduler, each) if isinstance(each, str) else each for each in (old, new or old)]
        return acceptance.ask_both(ENGINE, parser.as_read_by(ENGINE, given, both[0]), *both)

    return answers


def newly_refused(answers):
    return {
        each.where.rpartition("/")[2]: each.new
        for each in answers.parsed
        if each.new and each.is_fatal and not each.is_same_place
    }


def test_incidents_5_and_14_a_removed_key_and_a_key_file_that_is_now_needed(ask):
    files = {
        "slurm.conf": "KillWait=5\nAuthAltTypes=auth/jwt\n",
        "cgroup.conf": "ConstrainCores=yes\nTaskAffinity=no\n",
    }
    refused = newly_refused(ask(files, "bullseye", "bookworm"))
    assert sorted(refused) == ["cgroup.conf:2", "slurm.conf:2"]
    assert ("TaskAffinity" in refused["cgroup.conf:2"], "jwt_hs256.key" in refused["slurm.conf:2"]) == (
        True,
        True,
    )
    assert list(newly_refused(ask({"jwt_hs256.key": ""}, "bullseye", "bookworm"))) == ["cgroup.conf:2"]


@pytest.mark.slow
def test_incidents_6_and_8_a_build_without_cgroup_v2_and_pmix(ask):
    tag = "batchlab-test:fewer-plugins"
    with build_container(ENGINE, release("slurm", "trixie").image, {}) as node:
        node.run("rm /usr/lib/*/slurm-wlm/{cgroup_v2,mpi_pmix*}.so").check("removing plugins")
        commit(node, tag, {"batchlab.spec": ""})
    try:
        lacking = image.ensure_image(ENGINE, image.ImageRequest(f"image:{tag}", "slurm"))
        refused = newly_refused(
            ask({"slurm.conf": "ProctrackType=proctrack/cgroup\nMpiDefault=pmix\n"}, "trixie", lacking)
        )
    finally:
        batchlab("clean", "--images", "--release", f"image:{tag}")
        ENGINE.remove_image(tag)
    assert refused == {
        "slurm.conf:1": "this build has no plugin cgroup/v2",
        "slurm.conf:2": "this build has no plugin mpi/pmix",
    }


@pytest.mark.skipif(not shutil.which("cc"), reason="it needs a C compiler")
def test_incident_7_a_spank_plugin_that_must_be_rebuilt(ask, tmp_path):
    source = """const char plugin_name[] = "site", plugin_type[] = "spank"; const unsigned plugin_version = 0x160508;
        int slurm_spank_init(void *spank, int count, char **words) { return 0; }"""
    compiler = ["cc", "-shared", "-fPIC", "-nostdlib", "-xc", "-", "-o", tmp_path / "site.so"]
    subprocess.run(compiler, input=source, text=True, check=True)
    files = {"slurm.conf": "KillWait=5\n", "plugstack.conf": "# Ours.\nrequired /opt/spank/site.so\n"}
    assert "site.so" in newly_refused(ask(files, "bookworm", "trixie"))["plugstack.conf:2"]
    (tmp_path / "plugstack.conf.d").mkdir()
    files["plugstack.conf.d/a.conf"] = files["plugstack.conf"]
    files["plugstack.conf"] = "include /etc/slurm/plugstack.conf.d/*\n"
    assert "site.so" in str(newly_refused(ask(files, "bookworm", "trixie")))


SIDE_FILES = {
    "cgroup.conf": "ConstrainCores=yes\n",
    "gres.conf": "Name=gpu File=/dev/nvidia0\n",
    "topology.conf": "SwitchName=s1 Nodes=rock[01-08]\n",
    "slurmdbd.conf": "DbdHost=db1\nStorageType=accounting_storage/mysql\nSlurmUser=hpc\nStoragePass=hunter2\n",
    "job_container.conf": "BasePath=/srv\n",
    "acct_gather.conf": "# Nothing.\n",
    "oci.conf": 'RunTimeQuery="runc state %n"\nRunTimeKill="runc kill %n"\nRunTimeDelete=true\nRunTimeRun=true\n',
    "mpi.conf": "PMIxDebug=1\n",
}
CLUSTER = {
    "slurm.conf": "PrologFlags=Contain\nTopologyPlugin=topology/tree\nJobContainerType=job_container/tmpfs\n"
}


def test_every_file_is_really_read(ask):
    answers = ask(CLUSTER | SIDE_FILES, "trixie")
    assert (answers.unread, [each for each in answers.parsed if each.new]) == ([], [])


@pytest.mark.parametrize("name", ["gres.conf", "topology.conf", "slurmdbd.conf"])
def test_a_wrong_line_is_named(ask, name):
    line = SIDE_FILES[name].count("\n") + 1
    with pytest.raises(InputError, match=rf"{name}:{line}: with this Typo"):
        ask(CLUSTER | {name: f"{SIDE_FILES[name]}Typo=1\n"}, "trixie")


@pytest.mark.parametrize(
    ("name", "text", "said"),
    [
        ("10-x.conf", "A = 1\n\nSTART true\n", "10-x.conf:3: with this line, even"),
        ("10-x.conf", "A = 1\nif true\nB = 2\n", "10-x.conf:.*endif"),
        ("slurm.conf", "# A\nSelectType select/linear\n", "slurm.conf:2: with this line, even"),
    ],
)
def test_the_scheduler_says_what_does_not_parse(ask, name, text, said):
    with pytest.raises(InputError, match=said):
        ask({name: text}, "trixie", scheduler="slurm" if name == "slurm.conf" else "htcondor")


def test_htcondor_works_out_the_values(ask):
    text = "N = B\n$(N)_X = 2\nif version > 99.0.0\n  C = 1\nelse\n  C = $(B_X)\nendif\n"
    text += "use ROLE : Submit\nT @=end\na\nb\n@end\n"
    values = ask({"10-x.conf": text}, "trixie", scheduler="htcondor").values["submit"]
    assert (values["c"], values["daemon_list"], values["t"].split()) == ("2", "MASTER SCHEDD", ["a", "b"])
    assert "max_jobs_running" not in values


def test_an_include_is_found_by_the_macros_in_its_path(ask):
    text = "MINE = /opt/site\ninclude : $(ETC)/a.inc\ninclude ifexist : $(MINE)/b.inc\n"
    answers = ask({"10-x.conf": text, "a.inc": "A = 1", "b.inc": "B = 2\n"}, "trixie", scheduler="htcondor")
    assert (answers.values["submit"]["a"], answers.values["submit"]["b"]) == ("1", "2")


def test_a_side_file_is_read_with_what_it_includes(ask):
    files = {"slurm.conf": "KillWait=5\n", "common.conf": "ConstrainCores=yes\n"}
    answers = ask(files | {"cgroup.conf": "Include common.conf\nTaskAffinity=no\n"}, "bullseye", "bookworm")
    assert (list(newly_refused(answers)), answers.unread) == (["cgroup.conf:2"], [])


def test_a_refusal_does_not_quote_a_password(ask):
    with pytest.raises(InputError, match="StoragePass") as refusal:
        ask({"slurm.conf": "KillWait=5\n", "slurmdbd.conf": "DbdHost=db\nStoragePass=two w0rds\n"}, "trixie")
    assert "w0rds" not in str(refusal.value)


@pytest.fixture
def read(tmp_path):
    def site(files, scheduler="htcondor", suite="trixie"):
        named = schedulers.named(scheduler)
        given = gather.from_folder(write_files(tmp_path, files), named)
        return adapt(parser.as_read_by(ENGINE, given, release(scheduler, suite)), named.config_format())

    return site


def names(site):
    return [setting.name for setting in site.kept["worker"] if setting.name]


def test_htcondor_says_which_files_of_config_d_it_reads(read):
    site = read(
        {f"config.d/10.conf{end}": f"A{end.strip('.~')} = 1" for end in (".bak", ".orig", ".rpmsave", "~")}
    )
    assert (names(site), site.unread) == (["Abak", "Aorig"], [])
    assert sorted(each.subject for each in site.not_rehearsed) == ["10.conf.rpmsave", "10.conf~"]


def test_a_sites_own_condor_config_leads_to_its_folders_and_files(read):
    root = (
        "ETC = /opt/x\nLOCAL_CONFIG_DIR = $(ETC)/more\nLOCAL_CONFIG_FILE = $(ETC)/last, $(ETC)/$(HOSTNAME)\n"
    )
    root += "LOCAL_CONFIG_DIR_EXCLUDE_REGEXP = .*off\n"
    files = {"more/1": "A = 1", "more/2.off": "B = 1", "last": "C = 1", "config.d/3": "D = 1"}
    site = read(files | {"condor_config": root})
    assert names(site) == ["ETC", "A", "C"]
    assert {each.subject.rpartition("/")[2] for each in site.unread} == {"3", "build"}


def test_an_include_in_a_branch_that_is_not_taken_is_not_followed(read):
    text = "if false\ninclude : /gone\nelse\ninclude : $(ETC)/common.conf\nendif\ninclude command : /bin/made-up\n"
    site = read({"10.conf": text, "common.conf": "A = 1"})
    assert (names(site), [each.subject for each in site.unread]) == (["A"], ["include command"])


@pytest.mark.parametrize("suite", ["bullseye", "trixie"])
def test_slurm_says_where_each_include_leads(read, suite):
    main = "ClusterName=Rock\nInclude /etc/slurm/a.conf\nInclude /opt/etc/site/a.conf\ninclude %c.conf\n"
    files = {
        "a.conf": "KillWait=1",
        "site/a.conf": "Include b",
        "b": "WaitTime=2",
        "rock.conf": "MinJobAge=3",
    }
    assert names(read(files | {"slurm.conf": main}, "slurm", suite))[1:] == [
        "KillWait",
        "WaitTime",
        "MinJobAge",
    ]


@pytest.mark.parametrize(
    ("name", "text", "said"),
    [
        ("10.conf", "A = 1\ninclude : /etc/gone.inc\n", "10.conf:2: it includes /etc/gone.inc"),
        ("10.conf", "include : /etc/condor/config.d/10.conf\n", "includes itself"),
        (
            "slurm.conf",
            "Include a.inc\nInclude /etc/slurm/site/a.inc\n",
            "slurm.conf:2: it includes /etc/slurm/site/",
        ),
    ],
)
def test_an_include_that_leads_to_no_file_of_its_own_is_refused(read, name, text, said):
    with pytest.raises(InputError, match=said):
        read({name: text, "a.inc": "KillWait=1"}, "slurm" if name == "slurm.conf" else "htcondor")


def test_a_setting_that_the_new_release_no_longer_has_is_refused(ask):
    skip_unless_sid_is_built("htcondor")
    files = {"10-site.conf": "NAMED_CHROOT = old=/chroots/old\nMAX_JOBS_RUNNING = 5\nOUR_OWN_MACRO = 1\n"}
    refused = newly_refused(ask(files, "trixie", "sid", "htcondor"))
    assert (list(refused), "named_chroot" in refused["10-site.conf:1"]) == (["10-site.conf:1"], True)

"""A site's inputs as they come: archives, hosts' folders, and what the schedulers' tools print."""

import json
import random
import shutil

import pytest
from fake_upgrade import write_files

from lab import schedulers
from lab.errors import InputError
from lab.schedulers.htcondor import job_records as history
from lab.schedulers.slurm import job_records as sacct
from lab.site import facts, gather
from lab.site.user_names import UserNames, made_up
from lab.upgrade.request import UpgradeOptions, read_inputs

SLURM, HTCONDOR = schedulers.named("slurm"), schedulers.named("htcondor")
ROWS = [
    {
        "JobID": "7",
        "User": "ann",
        "Account": "chem",
        "Partition": "gpu",
        "Timelimit": "1-00:00:00",
        "Elapsed": "02:00:00",
        "ReqTRES": "billing=8,cpu=8,gres/gpu:a100=4,gres/gpu=4,mem=64G,node=2",
        "Constraints": "milan|rome",
        "State": "COMPLETED",
        "SubmitLine": "sbatch -A chem -C milan|rome run.sh --time 5",
    },
    {
        "JobID": "8_3",
        "User": "bo",
        "Account": "ml",
        "Partition": "short",
        "Timelimit": "00:05:00",
        "Elapsed": "00:00:09",
        "ReqTRES": "cpu=1,mem=100M,node=1",
        "Constraints": "",
        "State": "CANCELLED by 0",
        "SubmitLine": "sbatch -Aml -t 5 --exclusive -J x --wrap ls | wc -l",
    },
]
REQUESTS = [
    (
        "ann",
        {
            "account": "chem",
            "partition": "gpu",
            "time": "1440",
            "constraint": "milan|rome",
            "nodes": "2",
            "ntasks": "2",
            "cpus-per-task": "4",
            "mem": "32768",
            "gres": "gpu:a100:2",
        },
        ("partition", "time", "mem"),
    ),
    ("bo", {"account": "ml", "time": "5", "exclusive": ""}, ()),
]
AD = """ClusterId = 12
ProcId = 0
Owner = "ann"
JobStatus = 4
RequestCpus = 4
RequestDisk = DiskUsage
RequestMemory = 2048
AcctGroup = "group_bio"
AccountingGroup = "group_bio.ann"
MaxWall = 600
Unnamed = 5
Environment = "TOKEN=x"
RemoteWallClockTime = 90.0
ResidentSetSize = 2048
Requirements = ((HasScratch) && (A || B && C)) && (TARGET.Arch == "X86_64") && (TARGET.Memory >= RequestMemory)
"""


def table(columns, separator="|"):
    def cell(text):
        return f'"{text}"' if separator != "|" and separator in text else text

    return [separator.join(columns), *(separator.join(cell(row[each]) for each in columns) for row in ROWS)]


def requests_in(path, scheduler=SLURM, words=()):
    found = facts.read(path, scheduler, words, UserNames()).jobs
    return [(each.request.owner, dict(each.request.fields), each.request.unsure) for each in found]


@pytest.mark.parametrize("seed", range(40))
def test_sacct_gives_the_same_requests_however_it_is_saved(tmp_path, seed):
    chance = random.Random(seed)
    columns = chance.sample(list(ROWS[0]), len(ROWS[0]))
    heading, *rows = table(columns, chance.choice("||,;\t"))
    lines = [chance.choice([heading, heading.upper()]), *(row + chance.choice(["", "\n"]) for row in rows)]
    text = "\n".join([chance.choice(["", "[root@ctl ~]# sacct -a -P"]), *lines, "[root@ctl ~]# "])
    path = tmp_path / "jobs"
    path.write_text(
        text, chance.choice(["utf-8", "utf-8-sig", "utf-16"]), newline=chance.choice(["\n", "\r\n"])
    )
    assert requests_in(path) == REQUESTS


def test_steps_are_no_jobs_and_only_a_good_end_has_a_usage():
    jobs = list(sacct.read([*table(list(ROWS[0])), "7.batch||chem|||00:00:01||||"], ()))
    assert [(job.id, job.usage and job.usage.seconds, job.array, job.task) for job in jobs] == [
        ("7", 7200, "", 0),
        ("8_3", None, "8", 3),
    ]


def test_sacct_json_gives_what_its_table_does():
    job = {
        "job_id": 9,
        "user": "ann",
        "account": "chem",
        "array": {"job_id": 0, "task_id": {"set": False, "infinite": False, "number": 0}},
        "time": {"elapsed": 5, "limit": {"set": True, "infinite": False, "number": 30}},
        "tres": {
            "requested": [{"type": "cpu", "name": "", "count": 2}, {"type": "mem", "name": "", "count": 50}]
        },
        "state": {"current": ["COMPLETED"]},
    }
    [found] = sacct.read(json.dumps({"jobs": [job], "meta": {}}, indent=2).splitlines(keepends=True), ())
    [same] = sacct.read(
        ["JobID|User|Account|Timelimit|Elapsed|ReqTRES", "9|ann|chem|30:00|00:05|cpu=2,mem=50M"], ()
    )
    assert found == same


@pytest.mark.parametrize(
    ("scheduler", "text", "cause"),
    [
        (
            SLURM,
            "JobID|State|Elapsed\n1|COMPLETED|00:00:01\n",
            "without User and ReqTRES; give that of `sacct -a",
        ),
        (SLURM, "JobID      JobName\n---------- -------\n1          x\n", "sacct without -P"),
        (SLURM, "\n".join(table(list(ROWS[0])))[:-90], "line 3 does not have the 10 columns"),
        (SLURM, table(list(ROWS[0]))[0] + "\n", "it has no job"),
        (SLURM, AD, "give --scheduler htcondor"),
        (HTCONDOR, " ID     OWNER          SUBMITTED   RUN_TIME\n", "give that of `condor_history -l`"),
        (HTCONDOR, '[\n{\n "ClusterId": 1,\n "Owner": "a', "damaged or cut off"),
        (HTCONDOR, AD.replace('"ann"', '"a;b"'), "no name that a user can have"),
    ],
)
def test_records_that_cannot_be_used_are_named_with_what_is_needed(tmp_path, scheduler, text, cause):
    (tmp_path / "jobs.txt").write_text(text)
    with pytest.raises(InputError, match=cause):
        read_inputs(UpgradeOptions(scheduler, "a", "b", jobs_from=tmp_path / "jobs.txt"))


def test_too_many_jobs_are_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(facts, "MAX_JOBS", 1)
    with pytest.raises(InputError, match="give fewer days"):
        requests_in(write_files(tmp_path, {"jobs": "\n".join(table(list(ROWS[0])))}))


@pytest.mark.parametrize("spelling", ["long", "no blank lines", "json"])
def test_an_ad_gives_what_its_user_asked_for_and_nothing_that_it_ran(tmp_path, spelling):
    def as_json(value):
        return json.loads(value) if history.LITERAL.fullmatch(value) else f"/Expr({value})/"

    ad = {name: as_json(value) for name, _, value in (line.partition(" = ") for line in AD.splitlines())}
    text = {"long": f"{AD}\n{AD}", "no blank lines": AD * 2, "json": json.dumps([ad, ad], indent=1)}[spelling]
    [same] = facts.read(
        write_files(tmp_path, {"h": text}), HTCONDOR, {"maxwall", "environment"}, UserNames()
    ).jobs
    assert dict(same.request.fields) == {
        "requestcpus": "4",
        "requestmemory": "2048",
        "acctgroup": '"group_bio"',
        "maxwall": "600",
        "requirements: HasScratch": "",
        "requirements: A || B && C": "",
    }
    assert (same.count, same.usages[0], same.request.unsure) == (2, (90, 2, 0, 0, 0), ("maxwall",))


def settings_of(site, role):
    return {setting.name: setting.value for setting in site.written[role]}


@pytest.mark.parametrize("kind", ["gztar", "zip"])
def test_an_archive_is_read_as_its_folder_is(tmp_path, kind):
    write_files(tmp_path / "in", {"site/cm/10.conf": "A = 1\n", "site/ep/10.conf": "B = 2\n"})
    archive = shutil.make_archive(tmp_path / "site", kind, tmp_path / "in")
    site = gather.from_folder(tmp_path / archive, HTCONDOR)
    assert (settings_of(site, "manager"), settings_of(site, "worker")) == ({"A": "1"}, {"B": "2"})
    assert site.written["worker"][0].where == f"{archive}/site/ep/10.conf:1"


def test_a_damaged_archive_is_refused(tmp_path):
    with pytest.raises(InputError, match="cannot unpack"):
        gather.from_folder(write_files(tmp_path, {"site.tar.gz": "x"}) / "site.tar.gz", HTCONDOR)


def test_a_slurm_conf_brings_what_it_leads_to_and_nothing_else_beside_it(tmp_path):
    files = {
        "slurm.conf": "Include /etc/slurm/conf.d/nodes.conf\nProlog=/etc/slurm/prolog.d/*\n",
        "conf.d/nodes.conf": "NodeName=a\n",
        "prolog.d/1.sh": "#!/bin/sh\n",
        "job_submit.lua": "",
        "diary.txt": "",
    }
    site = gather.from_folder(write_files(tmp_path, files) / "slurm.conf", SLURM)
    assert {str(file.path) for file in site.everything} == files.keys() - {"diary.txt"}


def test_hosts_folders_get_their_roles_and_workers_that_differ_stay_apart(tmp_path):
    hosts = {
        "head": "use ROLE : CentralManager\nuse ROLE : Submit\n",
        "n1": "# n1\nuse ROLE : Execute\nSTART = true\n",
        "n2": "# n2\nuse ROLE : Execute\nSTART = true\n",
        "z1": "DAEMON_LIST = MASTER STARTD\nSTART = false\n",
    }
    files = {f"{name}/etc/condor/config.d/10.conf": text for name, text in hosts.items()}
    site = gather.from_folder(write_files(tmp_path, files), HTCONDOR)
    assert "use ROLE" in settings_of(site, "submit")
    kinds = {each.worker_kind: settings_of(each, "worker")["START"] for each in (site, *site.other_workers)}
    assert kinds == {"n1": "true", "z1": "false"}
    write_files(tmp_path, {"login2/config.d/10.conf": "use ROLE : Submit\n"})
    with pytest.raises(InputError, match="head and login2 are both submit nodes"):
        gather.from_folder(tmp_path, HTCONDOR)


def test_what_scontrol_shows_becomes_a_slurm_conf(tmp_path):
    files = {
        "config.txt": "Configuration data as of now\nKillWait = 30 sec\nProlog = (null)\nSlurmUser = slurm(64030)\n"
        "SlurmctldHost[0] = head\nSlurmctldPort = 6817\nSLURM_VERSION = 24.11.5\n\n"
        "MPI Plugins Configuration:\nPMIxDebug = 1\n",
        "nodes.txt": "NodeName=g1 CoresPerSocket=4\n   CPUAlloc=0 CPUTot=8\n   Gres=gpu:a100:2(S:0)\n   Sockets=2\n",
        "parts.txt": "PartitionName=p\n   AllowQos=ALL MaxTime=01:00:00 Nodes=g1\n   TotalCPUs=8 TotalNodes=1\n",
    }
    assert settings_of(gather.from_folder(write_files(tmp_path, files), SLURM), "manager") == {
        "KillWait": "30",
        "SlurmUser": "slurm",
        "SlurmctldHost": "head",
        "SlurmctldPort": "6817",
        "NodeName": "g1 SocketsPerBoard=2 CoresPerSocket=4 Gres=gpu:a100:2 CPUs=8",
        "PartitionName": "p MaxTime=01:00:00 Nodes=g1",
    }


def test_a_summary_is_config_without_what_the_tool_detected(tmp_path):
    text = (
        "$ condor_config_val -summary\n# condor_config_val $CondorVersion: 23.9.6 $\n\n#\n# from <Detected>\n#\n"
        "HOSTNAME = x\n\n#\n# from /etc/condor/config.d/10.conf\n#\nSTART = false\nroot@ep:~# "
    )
    site = gather.from_folder(write_files(tmp_path, {"out": text}) / "out", HTCONDOR)
    assert settings_of(site, "worker") == {"START": "false"}


def test_a_new_site_with_real_names_gets_those_of_the_capture(tmp_path):
    jo, max_ = made_up("s", "jo.doe"), made_up("s", "max")
    capture = {
        "capture.txt": f"batchlab capture 1\nsalt s\nuser {jo}\nuser {max_}\n",
        "10.conf": f"A = {jo}\n",
    }
    text = "A = group_x.jo.doe@site max bf_max_job maximum\n"
    options = UpgradeOptions(
        HTCONDOR,
        "a",
        "b",
        site=write_files(tmp_path / "old", capture),
        new_site=write_files(tmp_path / "new", {"10.conf": text}),
    )
    assert settings_of(read_inputs(options).new_site, "submit") == {
        "A": f"group_x.{jo}@site {max_} bf_max_job maximum"
    }
    write_files(tmp_path / "new", {"capture.txt": "batchlab capture 1\nsalt other\n"})
    with pytest.raises(InputError, match="a capture of its own"):
        read_inputs(options)


def test_the_labs_own_jobs_get_what_only_the_new_policy_asks_of_every_job(tmp_path):
    job = 'ClusterId = 1\nProcId = 0\nOwner = "ann"\nJobStatus = 4\nRequestCpus = 1\nProject = "p"\n'
    policy = "SUBMIT_REQUIREMENT_NAMES = P\nSUBMIT_REQUIREMENT_P = isString(Project)\n"
    options = UpgradeOptions(
        HTCONDOR,
        "a",
        "b",
        site=write_files(tmp_path / "old", {"10.conf": "START = true\n", "jobs": job}),
        new_site=write_files(tmp_path / "new", {"10.conf": policy}),
    )
    assert read_inputs(options).job_options == ['MY.project = "p"']

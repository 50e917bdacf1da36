"""`capture`, on a host whose Slurm is a few scripts that print what the real tools do."""

import os
import subprocess

import pytest
from fake_upgrade import write_files
from support import batchlab

from lab import schedulers
from lab.site import facts, gather

SLURM = schedulers.named("slurm")
JOBS = """JobID|User|Account|Partition|QOS|Timelimit|Elapsed|ReqTRES|NNodes|WCKey|State|Constraints|SubmitLine
1|jo.doe|zebedee_lab|p|normal|5|00:01|cpu=1|1||COMPLETED||/bin/sbatch --export=T=hunter22 --exclusive x -t hunter22
2|max|a|p|normal|01:00:00|00:00:01|cpu=1|1||COMPLETED|a|b|sbatch -C a|b -J hunter22 --wrap echo hunter22
3|zebedee|a|p|normal|01:00:00|00:00:01|cpu=1|1||COMPLETED||srun -n2 cat hunter22
"""
TOOLS = {
    "scontrol": "echo 'ClusterName = c'",
    "sacct": f"[ $1 = -e ] && echo SubmitLine || cat <<'END'\n{JOBS}END",
    "sacctmgr": """[ $2 = dump ] || exec printf 'Name|Priority\\nnormal|0\\n'
        printf "Cluster - 'c'\\nParent - 'root'\\nAccount - 'a':Description='Jo Doe'\\nUser - 'max'\\n" > ${4#file=}""",
    "ssh": 'shift 3 && exec sh -c "$*"',
}


@pytest.fixture
def host(tmp_path, monkeypatch):
    etc = tmp_path / "etc"
    write_files(
        etc,
        {
            "slurm.conf": "AccountingStorageType=accounting_storage/slurmdbd\nSchedulerParameters=bf_max_job_user=5\n"
            f"AuthAltParameters=jwt_key={etc}/signing\n",
            "slurmdbd.conf": "StoragePass=hunter22\n#StoragePass=hunter22\n",
            "job_submit.lua": 'if user == "jo.doe" or user == "max" then end\n',
            "signing": "hunter22",
            "munge.key": "hunter22",
            "private": "hunter22",
        },
    )
    (etc / "private").chmod(0o600)
    for path in write_files(
        tmp_path / "bin", {name: f"#!/bin/sh\n{text}\n" for name, text in TOOLS.items()}
    ).iterdir():
        path.chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path / 'bin'}:{os.environ['PATH']}")
    monkeypatch.setenv("SLURM_CONF", str(etc / "slurm.conf"))
    return tmp_path


def captured(host, *arguments):
    return batchlab("capture", "--scheduler", "slurm", "--days", "1", "--out", host / "site", *arguments)


def all_text(folder):
    return "\n".join(path.read_text() for path in folder.rglob("*") if path.is_file())


@pytest.mark.parametrize("how", ["here", "ssh", "script"])
def test_keys_stay_behind_and_users_have_one_made_up_name_everywhere(host, how):
    site = host / "site"
    if how == "script":
        script = batchlab("capture", "--scheduler", "slurm", "--days", "1", "--script").out
        subprocess.run(["sh", "-c", script, "-", "site.tar.gz"], cwd=host, check=True)
        subprocess.run(["tar", "-xf", "site.tar.gz"], cwd=host, check=True)
    else:
        assert (
            captured(host, "--json", *(["--host", "a", "--host", "b"] if how == "ssh" else [])).json["jobs"]
            == 3
        )
    text = all_text(site)
    assert [
        each for each in ("hunter22", "jo.doe", "Jo Doe", "zebedee", "'max'", '"max"') if each in text
    ] == []
    assert "bf_max_job_user=5" in text
    assert site.stat().st_mode & 0o077 == 0
    path = host / "site.tar.gz" if how == "script" else site
    given = gather.from_folder(path, SLURM)
    first, second, third = (each.request for each in facts.read(path, SLURM, (), given.user_names).jobs)
    [lua] = (file.text for file in given.everything if file.path.suffix == ".lua")
    assert lua == f'if user == "{first.owner}" or user == "{second.owner}" then end\n'
    assert given.user_names.in_text("jo.doe zebedee_lab") == f"{first.owner} {dict(first.fields)['account']}"
    assert (second.fields, third.fields) == ((("constraint", "a|b"),), (("ntasks", "2"), ("salloc", "")))


def test_real_names_are_kept_only_when_asked_for(host):
    captured(host, "--real-names")
    assert "jo.doe" in all_text(host / "site")
    assert "hunter22" not in all_text(host / "site")


def test_a_tool_that_fails_is_named(host):
    (host / "bin/sacct").write_text("#!/bin/sh\necho 'slurmdbd is down' >&2; exit 1\n")
    result = captured(host, "--json").json
    assert result["jobs"] == 0
    assert any("slurmdbd is down" in each for each in result["problems"])


def test_a_failed_capture_leaves_nothing_and_an_earlier_one_is_never_overwritten(host):
    (host / "bin/ssh").write_text("#!/bin/sh\necho 'Permission denied' >&2; exit 255\n")
    assert "cannot capture a: Permission denied" in captured(host, "--host", "a").err
    assert sorted(path.name for path in host.iterdir()) == ["bin", "etc"]
    write_files(host / "site", {"mine": "x"})
    assert "is there already" in captured(host).err
    assert "--host takes a name" in batchlab("capture", "--out", host / "x", "--host=-oProxyCommand=x").err

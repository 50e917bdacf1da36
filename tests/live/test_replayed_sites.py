"""A lab pool is captured, and its jobs are replayed under the same policy and under a changed one."""

import shutil
from contextlib import contextmanager

import pytest
from fake_upgrade import write_files
from support import batchlab

pytestmark = pytest.mark.engine

USER, SECRET = "zebedee", "hunter22"
POLICY = {
    "htcondor": {
        "10-policy.conf": """GROUP_NAMES = group_a, group_b
GROUP_QUOTA_DYNAMIC_group_a = 0.75
GROUP_QUOTA_DYNAMIC_group_b = 0.25
SUBMIT_REQUIREMENT_NAMES = Cores
SUBMIT_REQUIREMENT_Cores = RequestCpus <= 4
"""
    },
    "slurm": {
        "slurm.conf": """ClusterName=site
SlurmctldHost=head
SelectType=select/cons_tres
AccountingStorageType=accounting_storage/slurmdbd
AccountingStorageEnforce=associations,limits,qos
EnforcePartLimits=ALL
PartitionName=main Nodes=ALL Default=YES MaxTime=600
"""
    },
}
SUBMIT = {
    "htcondor": f"""
        for more in request_cpus=4 accounting_group=group_b; do
            printf '%s\\n' executable=/bin/true environment=PW={SECRET} $more log=log queue | condor_submit -terse -
        done; condor_wait log; until [ -z "$(condor_q -af 1)" ]; do sleep 1; done""",
    "slurm": f"""
        sbatch -D /tmp --wait -t 600 --wrap 'true {SECRET}' && sbatch -D /tmp --wait -t 5 -c 3 --wrap true
        until [ "$(sacct -Xn -o State | grep -c COMPLETED)" = 2 ]; do sleep 1; done""",
}
STATE = {
    "htcondor": "condor_q -allusers -af:j 1; condor_history -af:j 1; find /etc/condor -type f -exec cksum {} +",
    "slurm": "squeue -h -t all -o %i; sacctmgr -nP show assoc; find /etc/slurm -type f -exec cksum {} +",
}
CHANGES = {
    "htcondor": [("<= 4", "<= 2"), ("group_b = 0.25", "group_b = 0.0")],
    "slurm": [("MaxTime=600", "MaxTime=60"), ("Account - 'lab':", "Account - 'lab':GrpTRES=cpu=2:")],
}


@contextmanager
def pool_of(scheduler, site):
    name = batchlab(
        "up", "--scheduler", scheduler, "--site", site, "--user", USER, "--clock", "5", "--json"
    ).json["pool"]
    try:
        yield name
    finally:
        batchlab("down", name)


def capture(scheduler, folder):
    with pool_of(scheduler, write_files(folder / "policy", POLICY[scheduler])) as pool:

        def run(command):
            ran = batchlab("shell", "--pool", pool, "submit", "--root", "-c", command)
            assert ran.status == 0, ran.out + ran.err
            return ran.out

        run(f"cd /home/{USER} && runuser -u {USER} -- bash <<'END'\n{SUBMIT[scheduler]}\nEND")
        before = run(STATE[scheduler])
        result = batchlab(
            "capture", "--scheduler", scheduler, "--pool", pool, "--out", folder / "site", "--json"
        ).json
        assert (result["jobs"], result["problems"]) == (2, [])
        assert run(STATE[scheduler]) == before
    return folder / "site"


def rehearse(scheduler, site, *arguments):
    releases = ["--scheduler", scheduler, "--from", "debian:trixie", "--to", "debian:trixie"]
    return batchlab("upgrade", *releases, "--site", site, "--no-rollback", *arguments, "--json").json


def files_with_private_words(folder):
    paths = (path for path in folder.rglob("*") if path.is_file())
    return [path for path in paths if any(word.encode() in path.read_bytes() for word in (USER, SECRET))]


@pytest.mark.parametrize("scheduler", [pytest.param("htcondor", marks=pytest.mark.slow), "slurm"])
def test_a_change_of_policy_names_the_refused_job_and_the_starved_one(tmp_path, scheduler):
    site = capture(scheduler, tmp_path)
    for path in filter(lambda path: path.is_file(), shutil.copytree(site, tmp_path / "new").rglob("*")):
        for old, new in CHANGES[scheduler]:
            path.write_text(path.read_text().replace(old, new))
    result = rehearse(scheduler, site, "--new-site", tmp_path / "new", "--out", tmp_path / "runs")
    assert (result["decision"], len(result["reasons"])) == ("no-go", 2), result["reasons"]
    assert {each["change"]: each["jobs"] for each in result["replay"]["changed"]} == {
        "refused": 1,
        "never starts": 1,
    }
    assert 0 < result["coverage"]["exercised"] < result["coverage"]["in_force"]
    assert files_with_private_words(site) + files_with_private_words(tmp_path / "runs") == []
    assert batchlab("show", result["run_dir"], "--json").json["replay"] == result["replay"]


@pytest.mark.slow
@pytest.mark.parametrize("scheduler", ["htcondor", "slurm"])
def test_a_captured_pool_replayed_against_itself_changes_no_job(tmp_path, scheduler):
    result = rehearse(scheduler, capture(scheduler, tmp_path))
    assert (result["decision"], result["replay"]["replayed"], result["replay"]["changed"]) == ("go", 2, [])
    assert [each["has_changed"] for each in result["replay"]["shares"]] in ([False], [False, False])


def test_one_job_gets_stand_ins_and_the_schedulers_own_analysis(tmp_path):
    files = {
        "site/10.conf": "START = TARGET.RequestCpus <= 8\n",
        "job.sub": "executable = /home/jo/run.sh\ninput = in/$(Process)\nrequest_cpus = 16\nqueue 500\n",
    }
    ran = batchlab("repro", write_files(tmp_path, files) / "job.sub", "--site", tmp_path / "site", "--json")
    assert (ran.status, ran.json["fate"]) == (1, "queued")
    assert {"/home/jo/run.sh", "in/0"} <= set(ran.json["stand_ins"])
    assert "reject your job" in ran.json["analysis"]
    assert batchlab("cases", ran.json["case_file"]).status == 0


def test_one_job_runs_without_a_site(tmp_path):
    folder = write_files(tmp_path, {"job.sub": "executable = /bin/sleep\narguments = 1\nqueue\n"})
    ran = batchlab("repro", folder / "job.sub", "--json")
    assert (ran.status, ran.json.get("fate")) == (0, "done"), ran.err


SMALL_SLURM = POLICY["slurm"]["slurm.conf"] + "NodeName=c[1-4] CPUs=8\n"
COLUMNS = "JobID|User|Account|ReqTRES|Elapsed|State"


@pytest.mark.slow
def test_a_lower_max_job_count_refuses_a_recorded_array(tmp_path):
    jobs = [COLUMNS, *(f"7_{index}|ann|chem|cpu=1|00:01:00|COMPLETED" for index in range(60))]
    files = {
        "old/slurm.conf": SMALL_SLURM,
        "old/jobs": "\n".join(jobs),
        "new/slurm.conf": f"{SMALL_SLURM}MaxJobCount=50\n",
    }
    result = rehearse("slurm", write_files(tmp_path, files) / "old", "--new-site", tmp_path / "new")
    [changed] = result["replay"]["changed"]
    assert (result["decision"], "MaxJobCount" in changed["after"]) == ("no-go", True)


@pytest.mark.slow
def test_a_limit_on_a_users_queued_jobs_is_met_across_submissions(tmp_path):
    ad = 'ClusterId = {}\nProcId = 0\nOwner = "ann"\nJobStatus = 4\nRequestCpus = 1\nQDate = 5\nCompletionDate = 9\n\n'
    files = {
        "old/10.conf": "MAX_JOBS_PER_OWNER = 60\n",
        "old/jobs": "".join(map(ad.format, range(60))),
        "new/10.conf": "MAX_JOBS_PER_OWNER = 40\n",
    }
    result = rehearse("htcondor", write_files(tmp_path, files) / "old", "--new-site", tmp_path / "new")
    assert (result["decision"], [each["jobs"] for each in result["replay"]["changed"]]) == ("no-go", [20])

"""No secret of a site's is stored, whatever its file is called and wherever it stands."""

import hashlib
import json
import stat
from pathlib import PurePosixPath

import pytest
from fake_slurm import OK, PROBE, script
from fake_upgrade import write_files

from lab.case import load
from lab.report import upgrade as report
from lab.schedulers.site_files import SiteFile
from lab.site.secrets import secrets_of


def masked(name, content, text):
    file = SiteFile(PurePosixPath(name), content.encode(), name)
    config, others = ([file], []) if name.endswith(".conf") else ([], [file])
    return secrets_of(config, others, ["storagepass"]).mask(text)


@pytest.mark.parametrize(
    ("name", "content", "secret"),
    [
        ("p.sh", "#!/bin/sh\nmysql -u acct -pgiraffe -e 'select 1'", "giraffe"),
        ("p.sh", "#!/bin/sh\nDB_PASSWORD='open sesame'", "open sesame"),
        ("p.sh", "#!/bin/sh\nX=hunter2", "hunter2"),
        ("p.sh", "#!/bin/sh\nlogin bob s3cr3t-p4ss", "s3cr3t-p4ss"),
        ("p.sh", "#!/bin/sh\nlogin bob correcthorsebattery", "correcthorsebattery"),
        ("p.sh", "#!/bin/sh\nlogin bob Blue!Whale", "Blue!Whale"),
        ("p.sh", "#!/bin/sh\nDSN=postgresql://billing:marmot@db/jobs", "marmot"),
        ("p.sh", "#!/bin/sh\ncurl -H 'X: 123e4567-e89b-12d3-a456-426614174000'", "a456-426614174000"),
        ("job_submit.lua", 'local BANK = "Q0FOQVJZ7LUtFWS1N"', "Q0FOQVJZ7LUtFWS1N"),
        ("job_submit.lua", 'local ldap_bindpw = "pelican"', "pelican"),
        ("up.sub", '+UploadPin = "walrus"\nlog = a.log\nqueue', "walrus"),
        ("up.sub", '+Upload = "owlhammerbrick"\nlog = a.log\nqueue', "owlhammerbrick"),
        ("job_submit.lua", 'local portal = { user = "svc", pw = "heron" }', "heron"),
        ("push.py", 'CREDS = ("gratia", "silverotter")', "silverotter"),
        ("push.py", 'send("ops", "MYorchardlantern")', "orchardlantern"),
        ("p.sh", "#!/bin/sh\nHOOK=http://127.0.0.1/services/AbcDefGhiJklMnoPqr", "AbcDefGhiJklMnoPqr"),
        ("10.conf", 'SET ReportPin "kettle"', "kettle"),
        ("notes", "opensesame\n", "opensesame"),
        (".pgpass", "db:5432:jobs:billing:marmoset\n", "marmoset"),
        ("slurmdbd.conf", "#StoragePass=elephant\n", "elephant"),
        ("10.conf", 'STARTER_JOB_ENVIRONMENT = "A=x9Kq27LmTz"', "x9Kq27LmTz"),
    ],
)
def test_a_secret_is_masked_in_whatever_repeats_it(name, content, secret):
    assert secret not in masked(name, content, f"error: {content.splitlines()[-1]} was refused")


def test_a_secret_that_a_message_has_cut_off_is_masked():
    assert masked("p.sh", "#!/bin/sh\nX=Ab3dEf6hIj9lMn", "near 'Ab3dEf6hI...").startswith("near '[removed-")


def test_what_a_verdict_needs_of_a_log_stays():
    content = "#!/usr/bin/python3\nimport classad2\nsorted(x, key=lambda job: 1)\nkey = signal\nPASSWORD=slurm\nT=30min"
    line = "slurmctld died of signal 11 in /var/log/slurm: No module named classad2 in p.py after 30min"
    assert masked("p.py", content, line) == line


def test_a_run_folder_has_only_the_names_and_checksums_of_a_sites_files(upgrade, runtime, tmp_path):
    files = {
        "prolog.sh": "#!/bin/sh\nexport BANK=plainword\nmysql -pCanaryPass1\n",
        "slurm.jwks": '{"keys":[{"kty":"oct","k":"CanaryKey22"}]}',
    }
    jobs = write_files(tmp_path / "jobs", {"a.sbatch": "#!/bin/sh\n#SBATCH --comment=CanaryJob333\n"})
    scripts = write_files(tmp_path / "scripts", {"a": "#!/bin/sh\nX=CanaryRun4444\n"})
    said = "CanaryPass1 CanaryJob333 CanaryRun4444"
    runtime.on(
        "starting slurmd", lambda node: node.log("/var/log/slurm/slurmd.log", f"error: prolog.sh: {said}")
    )
    runtime.on("^cat /var/tmp/lab-probe", lambda _: (0, f"{PROBE}BANK=plainword\n"))
    runtime.on(r"/a\)", lambda _: script(errors=f"error: {said}\n"))
    runtime.on("^trigger$", lambda _: (0, said))
    runtime.on("rehearsal advice", lambda _: OK)
    content = {
        "title": "A bug",
        "scheduler": "slurm",
        "steps": {"run": "trigger"},
        "witness": {"run": "true"},
    }
    case = load.from_dict(tmp_path / "a-bug.yaml", content)
    config = "Prolog=/opt/prolog.sh\nMaxJobCount=4711\n"
    result = upgrade(config=config, files=files, jobs_from=jobs, scripts=scripts, cases=[case])

    stored = "".join(path.read_text() for path in result.run_dir.rglob("*") if path.is_file()) + report.page(
        result
    )
    assert [word for word in ("Canary", "plainword", "MaxJobCount=4711", "mysql -p") if word in stored] == []
    assert ("error: prolog.sh: [removed-" in stored, result.decision) == (True, "go")
    listing = json.loads((result.run_dir / "pool/site.json").read_text())["sha256"]
    assert (
        listing[str(tmp_path / "site/prolog.sh")] == hashlib.sha256(files["prolog.sh"].encode()).hexdigest()
    )
    assert stat.S_IMODE(result.run_dir.stat().st_mode) == 0o700

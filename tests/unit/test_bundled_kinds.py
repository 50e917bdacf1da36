"""A bundle takes the kinds of file that it knows, and no secret comes along in a file of another kind."""

import gzip
import json
import shutil
import tarfile

import pytest
import yaml
from support import LOGS, ROOT, batchlab

from lab.bundle.write import write
from lab.case import load
from lab.catalog import catalog
from lab.runfolder.folder import RunFolder
from lab.schedulers.layout import Layout
from lab.schedulers.topology import plain

LOG = "[2025-03-04T10:00:00.100] Running as primary controller\n"
SECRETS = {
    "slurm.jwks": '{"keys":[{"kty":"oct","k":"CANARY-1"}]}\n',
    "anything": "CANARY-second\n",
    "slurmd.log": "Q0FOQVJZCANARY3=\n",
    "old/slurm.conf": "Q0FOQVJZCANARY4==\n",
    "config.d/token": "a=CANARY5\n",
    "prolog": '#!/bin/sh\n# 2025-03-04 10:00:00 changed\nbill CANARY6 || echo "slurmd: fatal: CANARY7"\n',
    "job_submit.lua": 'local bank = "CANARY8"\nif not bank then return slurm.ERROR end\n',
    "client.conf": "[client]\nlogin=CANARY9\n",
    "vars.yaml": "bank: CANARY20\nseen: |\n  slurmctld: fatal: no bank\n",
    "mail.log": f"{LOG}Content-Transfer-Encoding: base64\n\nQ0FOQVJZCANARY21\n",
    "munge.key": f"{LOG}CANARY22\n",
    "netrc": "machine db login slurm account CANARY10\n",
    "notes.txt": "# 2025-03-04 10:00:00\nthe bank's word is CANARY11\n",
}
CONFIGS = {
    "slurm.conf": "\ufeffKillWait=7 # was CANARY12\r\nInclude /etc/slurm/nodes.conf\r\nCANARY13\r\n",
    "nodes.conf": "# was CANARY14\nNodeName=DEFAULT CPUs=64 Extra=CANARY23\nDB_PW = two CANARY24\n",
    "config.d/10-site.conf": "CRON_ARGS = -x \\\n  CANARY15\nT @=end\n SET Rank 5\n SET A_ENV CANARY16\n@end\n",
}


def folder(path, files):
    for name, text in files.items():
        (path / name).parent.mkdir(parents=True, exist_ok=True)
        (path / name).write_text(text)
    return path


def bundled(paths, out):
    result = write(paths, out, [])
    with tarfile.open(result.archive) as archive:
        files = {
            entry.name.removeprefix("logs/"): archive.extractfile(entry).read().decode() for entry in archive
        }
    assert "CANARY" not in repr(files) + result.report.read_text()
    return result, files


@pytest.mark.parametrize("are_named", [False, True], ids=["the folder", "each file"])
def test_of_a_sites_folder_only_logs_and_settings_are_taken(tmp_path, are_named):
    logs = {"controller": f"{LOG}the prolog printed CANARY-second\n"}
    site = folder(tmp_path / "site", SECRETS | CONFIGS | logs)
    paths = [path for path in site.rglob("*") if path.is_file()] if are_named else [site]
    result, files = bundled(paths, tmp_path / "out")
    assert (files.keys(), result.left_out) == (
        {*CONFIGS, *logs},
        sorted(str(site / name) for name in SECRETS),
    )
    assert files["slurm.conf"] == "KillWait=7\nInclude /etc/slurm/nodes.conf\n[removed]\n"
    assert "SET Rank 5\n" in files["config.d/10-site.conf"]


def test_a_sites_files_in_an_earlier_run_folder_are_left_out_and_listed(tmp_path, release):
    in_pool = {f"/etc/slurm/{name}": text for name, text in (SECRETS | CONFIGS).items()}
    pool = {"config": {"all": "KillWait=7 # CANARY17"}, "files": {"all": in_pool}}
    case = load.from_dict(
        tmp_path / "upgrade.yaml", {"title": "An upgrade", "scheduler": "slurm", "pool": pool}
    )
    run = RunFolder.create(tmp_path / "run/pool", case, plain(release, Layout()))
    folder(run.nodes / "ctl/config", SECRETS | CONFIGS)
    folder(
        run.nodes / "ctl/home",
        {"job.log": "000 (001.000.000) 03/04 10:00:00 Job submitted\n", "a.log": "CANARY18"},
    )
    said = '{"format": 1, "said": "CANARY19"}'
    folder(tmp_path / "run", {"upgrade.json": said, "pool/rehearsal.json": said, "report.html": "CANARY19"})
    result, files = bundled([tmp_path / "run"], tmp_path / "out")
    assert {
        "pool/trial.json",
        "pool/nodes/ctl/config/nodes.conf",
        "pool/nodes/ctl/home/job.log",
    } <= files.keys()
    assert yaml.safe_load(files["pool/case.yaml"])["pool"]["config"] == {"all": "KillWait=7\n"}
    assert f"{run.path}/case.yaml: /etc/slurm/slurm.jwks" in result.left_out


def upgrade_folder(tmp_path):
    [released] = (ROOT / "tests/fixtures/released/769fdd3/upgrade").iterdir()
    return shutil.copytree(released, tmp_path / "run")


def test_an_upgrades_result_is_taken_without_what_it_quotes_and_still_opens(tmp_path):
    run = upgrade_folder(tmp_path)
    stored = json.loads((run / "upgrade.json").read_text())
    stored["checks"][0] |= {"passed": False, "detail": "bill.sh now says CANARY1", "accepted": "CANARY2"}
    stored |= {
        "reasons": ["bill.sh now says CANARY3"],
        "config_changes": [{"setting": "A", "roles": [], "before": "CANARY4", "after": None, "site": True}],
        "added_later": {"decision": "CANARY5"},
    }
    (run / "upgrade.json").write_text(json.dumps(stored))
    _, files = bundled([run], tmp_path / "out")

    def outline(upgrade):
        checks = [(check["stage"], check["name"], check["passed"]) for check in upgrade["checks"]]
        return upgrade["decision"], upgrade["to"]["version"], checks

    unpacked = folder(tmp_path / "unpacked", files)
    assert outline(batchlab("show", unpacked, "--json").json) == outline(stored)


def test_an_upgrades_result_that_is_cut_off_is_left_out(tmp_path):
    run = folder(upgrade_folder(tmp_path), {"upgrade.json": '{"format": 1, "reasons": ["CANARY1'})
    assert str(run / "upgrade.json") in bundled([run], tmp_path / "out")[0].left_out


def test_a_shipped_case_keeps_its_files(tmp_path):
    case = next(case for case in catalog.cases() if case.definition.pool.files)
    result, files = bundled([case.path], tmp_path / "out")
    assert (result.left_out, "files:" in files[case.path.name]) == ([], True)


def test_every_real_log_is_taken_under_any_name_and_every_report_if_it_is_named(tmp_path):
    (logs := tmp_path / "logs").mkdir()
    for number, log in enumerate((LOGS / "parallel-nonexistent/23.9.6").iterdir()):
        (logs / f"{number}.gz").write_bytes(gzip.compress(log.read_bytes()))
    reports = (ROOT / "tests/fixtures/texts").glob("*.txt")
    assert write([logs, *reports], tmp_path / "out", []).left_out == []


@pytest.mark.parametrize(
    ("text", "is_taken"),
    [
        ("nothing here looks like a log\n", True),
        ("$ sinfo -V\nslurm\n", True),
        *((SECRETS[name], False) for name in ("slurm.jwks", "anything", "prolog", "client.conf")),
    ],
)
def test_a_file_that_is_named_alone_is_taken_unless_it_is_a_key_or_a_script(tmp_path, text, is_taken):
    (tmp_path / "mine").write_text(text)
    assert bool(bundled([tmp_path / "mine"], tmp_path / "out")[1]) == is_taken


def test_the_command_names_what_it_left_out_and_takes_what_is_pasted(tmp_path):
    site = folder(tmp_path / "site", {"odd": "nothing here looks like a log\n"})
    assert f"  {site}/odd\n" in batchlab("bundle", site, "--out", tmp_path / "first").out
    assert "None of the files was a log" in (tmp_path / "first/report.md").read_text()
    ran = batchlab("bundle", "-", "--json", "--out", tmp_path / "second", stdin=(site / "odd").read_text())
    with tarfile.open(ran.json["archive"]) as archive:
        assert archive.extractfile("logs/pasted.txt").read() == (site / "odd").read_bytes()

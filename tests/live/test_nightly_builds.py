"""Three nights on which a stand-in repository publishes three builds, and the loads on real daemons."""

import re

import pytest
import repositories
from listener import SECRET, listening
from repositories import Signer, deb, index_apt
from support import batchlab

pytestmark = pytest.mark.engine

SCENARIO = """
title: A job's output goes to a file by default
scheduler: slurm
pool: {single_node: true}
steps: {run: sbatch --wrap 'echo done'}
witness: {run: grep done *.out}
observe: {name: the file, run: ls *.out}
"""


def with_another_default(content):
    return re.sub(rb"slurm-(?=%[jJ]\.out)", b"batch-", content)


@pytest.mark.slow
def test_a_changed_default_fails_each_night_until_it_is_accepted(site, tmp_path, tmp_path_factory):
    signer = Signer.new(tmp_path_factory.mktemp("keys") / "gpg")
    packages = repositories.debian_packages(repositories.SLURM, tmp_path)
    (tmp_path / "key").write_bytes(signer.key)
    (tmp_path / "output.yaml").write_text(SCENARIO)
    (accepted := tmp_path / "accepted.yaml").write_text("")
    spec = f"apt:{site.url}/,key={tmp_path}/key,suite=trixie"

    def publish(number):
        for file in packages:
            name, version, _ = file.name.split("_")
            edit = with_another_default if number > 1 else None
            deb(site.root / "pool", name, f"{version}+site{number}", of=file, edit=edit)
        index_apt(site.root, "trixie", signer)

    def night():
        options = ["--case", tmp_path / "output.yaml", "--accepted", accepted, "--notify", listener.url]
        ran = batchlab("nightly", "--release", spec, *options, "--json")
        assert SECRET not in ran.out + ran.err
        return ran.json

    try:
        with listening() as listener:
            nights = []
            for number in (1, 2, 3):
                publish(number)
                nights.append(night())
            assert [each["status"] for each in nights] == [0, 1, 1], nights[0]["changes"]
            [difference] = nights[1]["differences"]
            assert (difference["before"], difference["after"]) == ("slurm-JOB1.out", "batch-JOB1.out")
            assert [each["id"] for each in nights[2]["changes"]] == [difference["id"]]
            accepted.write_text(f"- {{id: {difference['id']}, reason: We name the file}}")
            assert night()["status"] == 0
            assert [difference["id"] in each for each in listener.messages] == [True]
    finally:
        batchlab("clean", "--images", "--release", spec)


@pytest.mark.slow
@pytest.mark.parametrize(("scheduler", "daemon"), [("htcondor", "schedd"), ("slurm", "slurmctld")])
def test_a_build_is_as_fast_as_itself(scheduler, daemon):
    sides = ["--scheduler", scheduler, "--from", "debian:trixie", "--to", "debian:trixie"]
    result = batchlab("compare", *sides, "--case", "loads", "--json").json
    used = {each["load"]: each["after"][0] for each in result["loads"] if each["daemon"] == daemon}
    assert (result["status"], list(used)) == (0, ["submit", "query", "match", "restart", "remove"])
    assert min(used.values()) > 0

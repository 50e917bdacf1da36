import subprocess

import docker
import pytest
from support import ROOT, batchlab

from lab.catalog import catalog
from lab.errors import LabError
from lab.runtime.connection import connect


@pytest.fixture(autouse=True)
def no_engine(tmp_path, monkeypatch):
    monkeypatch.setenv("DOCKER_HOST", f"unix://{tmp_path}/absent.sock")


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["repro", "paralel-nonexistant"], 2, "Did you mean parallel-nonexistent?"),
        (["repro", "missing.yaml"], 2, "cannot read missing.yaml"),
        (["repro", "job-segfault", "--release", "trixie!"], 2, "unknown release 'trixie!'"),
        (["repro", "job-segfault", "--workaround"], 2, "has no workaround"),
        (["repro", "job-segfault", "--runs", "0"], 2, "--runs"),
        (["repro", "job-segfault", "--runs", "0", "--git-bisect"], 255, "--runs"),
        (["repro", "job-segfault", "--release", "~nobody-at-all/x"], 2, "unknown release"),
        (["matrix", "--html", "/dev/null/page.html"], 2, "cannot write"),
        (["up", "--scheduler", "pbs"], 2, "unknown scheduler 'pbs'"),
        (["repro", "job-segfault"], 125, "no Docker engine answers"),
        (["ps"], 125, "no Docker engine answers"),
    ],
)
def test_bad_input_gets_one_message_and_its_status(arguments, status, message):
    ran = batchlab(*arguments)
    assert (ran.status, ran.out) == (status, "")
    assert ran.err.count(message) == 1


def test_a_broken_case_is_found_before_the_engine_is_needed(write_case):
    ran = batchlab("repro", write_case("steps: [{submit: nothing.j2}]"), "--json")
    assert ran.status == 2
    assert "mine.yaml:3: steps[0].submit" in ran.json["error"]


def test_a_socket_without_permission_names_the_docker_group(monkeypatch):
    def denied(*_, **__):
        raise docker.errors.DockerException(
            f"Error while fetching server API version: {PermissionError(13, 'Permission denied')}"
        )

    monkeypatch.setattr(docker, "DockerClient", denied)
    with pytest.raises(LabError, match="usermod -aG docker"):
        connect().info()


def test_doctor_says_what_is_missing_and_how_to_fix_it():
    ran = batchlab("doctor", "--json")
    [failed] = [check for check in ran.json["checks"] if not check["passed"]]
    assert (ran.status, failed["name"]) == (125, "engine")
    assert "DOCKER_HOST" in failed["detail"]


def test_cases_lists_the_catalog():
    entries = {entry["name"]: entry for entry in batchlab("cases", "--json").json["cases"]}
    assert list(entries) == catalog.names()
    assert entries["offline-ep"]["scheduler"] == "htcondor"
    assert entries["offline-ep"]["affected"] == list(catalog.find("offline-ep").definition.affected)


@pytest.mark.parametrize("command", ["--help", "cases"])
def test_light_commands_import_neither_docker_nor_ansible(command):
    imported = batchlab(command, PYTHONPROFILEIMPORTTIME="1").err
    assert "typer" in imported
    assert "docker" not in imported and "ansible" not in imported


def test_the_shell_completes_case_names():
    ran = batchlab(_BATCHLAB_COMPLETE="complete_bash", COMP_WORDS="batchlab repro offl", COMP_CWORD="2")
    assert ran.out.split() == ["offline-ep", "offline-ep-asleep"]


def test_make_passes_a_case_files_path_as_text(tmp_path):
    (tmp_path / "batchlab").write_text('#!/bin/sh\nprintf "%s\\n" "$@"\n')
    (tmp_path / "batchlab").chmod(0o755)
    goal = ["repro-some/where/it's.yaml", "RELEASE=a b;c", "RUNS=2"]
    printed = subprocess.check_output(
        ["make", "-s", f"BIN={tmp_path}", "INSTALLED=", *goal], cwd=ROOT, text=True
    )
    assert printed.splitlines() == ["repro", "some/where/it's.yaml", "--release", "a b;c", "--runs", "2"]

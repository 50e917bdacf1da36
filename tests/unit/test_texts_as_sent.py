"""Triage reads a paste as a person does, files in the form in which they are sent, and logs of any length."""

import json
import tarfile
from email.message import EmailMessage

import pytest
from support import batchlab

from lab import schedulers
from lab.logparse import prefilter
from lab.logparse.paste_reader import PasteReader
from lab.triage.findings import examine
from lab.triage.results import TriageResult

FATAL = "slurmctld: fatal: mkdir(/srv/state): No such file or directory, and so on until a mailer has to break it\n"
ENTRY = {
    "__REALTIME_TIMESTAMP": "1777885201104233",
    "MESSAGE": "fatal: mkdir(/srv/state): No such file or directory",
    "SYSLOG_IDENTIFIER": "slurmctld",
    "_PID": "5",
}
AT = "03/04/25 08:15:01 "


def triage(tmp_path, content):
    (tmp_path / "sent").write_bytes(content.encode() if isinstance(content, str) else content)
    return TriageResult.of(examine([tmp_path / "sent"], with_attachments=True))


def mail(text, encoding=None, attached=None):
    message = EmailMessage()
    message["Subject"] = "A question"
    message.set_content(text, cte=encoding)
    if attached:
        message.add_attachment(attached, maintype="application", subtype="octet-stream", filename="../a.log")
    return bytes(message)


@pytest.mark.parametrize(
    "content",
    [
        FATAL.encode("utf-16-le"),
        FATAL.encode("utf-16-be"),
        mail(FATAL, "quoted-printable"),
        mail(FATAL, "base64").replace(b"\n", b"\r\n"),
        mail("See the file.", attached=FATAL.encode()),
        json.dumps(ENTRY),
        json.dumps(ENTRY, indent="\t"),
        json.dumps([ENTRY], indent=2),
        f"\x1e{json.dumps(ENTRY)}",
        json.dumps(ENTRY | {"MESSAGE": list(ENTRY["MESSAGE"].encode())}),
    ],
    ids=range(10),
)
def test_each_form_gives_the_same_failure(tmp_path, content):
    result = triage(tmp_path, content)
    [failure] = result.failures
    assert (failure.daemon, "StateSaveLocation" in f"{failure.cause} {failure.remedy}") == ("slurmctld", True)
    assert not result.problems and not result.unexplained


def test_an_archive_that_is_named_is_known_by_its_content(tmp_path):
    (tmp_path / "log").write_text(FATAL)
    with tarfile.open(tmp_path / "download", "w:gz") as archive:
        archive.add(tmp_path / "log", "log")
    assert batchlab("triage", tmp_path / "download").status == 1


@pytest.mark.parametrize(
    "layout", ["{0}: {1}\n{0}: {2}\n", "---------------\n{0}\n---------------\n{1}\n{2}\n"]
)
def test_each_host_has_its_own_cause(tmp_path, layout):
    errors = {
        "cn1": "Invalid user for SlurmUser slurm, ignored",
        "cn2": "Parse error in file slurm.conf line 4",
    }
    fatal = "slurmd: fatal: Unable to process configuration file"
    text = "".join(layout.format(host, f"slurmd: error: {error}", fatal) for host, error in errors.items())
    found = {failure.hosts[0]: failure.errors for failure in triage(tmp_path, text).failures}
    assert found == {host: [f"error: {error}"] for host, error in errors.items()}


STATUS = "slurmdbd.service - Slurm DBD\n   Main PID: 77 (code=exited, status=1/FAILURE)\n"


def test_a_cause_is_found_below_the_exit(tmp_path):
    error = "[2026-07-07T10:15:44.100] error: mysql_real_connect failed: 1045 Access denied"
    [failure] = triage(tmp_path, f"* {STATUS}\nThe log has:\n\n{error}\n").failures
    assert "StoragePass" in failure.remedy


def test_an_exit_with_no_reason_says_where_to_look(tmp_path):
    [failure] = triage(tmp_path, f"* {STATUS}").failures
    assert "slurmdbd -D" in failure.next_step


def test_what_stands_around_a_daemons_words_is_not_taken_for_them(tmp_path):
    around = "We cannot start it, and it failed twice.\n~~~\nboot.sh: error: Delete the spool.\n{}~~~\n"
    [failure] = triage(tmp_path, around.format(FATAL)).failures
    assert (failure.errors, failure.continued, "Delete" in failure.remedy) == ([], [], False)


def test_a_python_exception_is_no_daemons(tmp_path):
    text = 'Traceback (most recent call last):\n  File "a.py", line 1\nOSError: ERROR "No" at line 1 in file a.cpp\n'
    result = triage(tmp_path, text)
    assert (result.failures, result.other_programs) == ([], ["python"])


@pytest.mark.parametrize(
    "usual",
    [
        f"{AT}(pid:17) Shadow pid 1# for job #.0 exited with status 100\n",
        f"{AT}      Matched #.1 a@b <10.0.0.1:9618> preempting none <10.0.0.2:9618> slot1@n1\n",
        f"{AT}      Rejected #.0 a@b <10.0.0.1:9618>: no match found\n",
        "005 (#.000.000) 2026-01-01 10:00:00 Job terminated.\n\t0  -  Run Bytes Sent By Job\n...\n",
        f"{AT}** condor_starter (CONDOR_STARTER) STARTING UP\n{AT}** PID = 1#\n{AT}Got SIGQUIT.  Performing fast "
        f"shutdown.\n{AT}**** condor_starter (condor_STARTER) pid 1# EXITING WITH STATUS 0\n",
    ],
    ids=["schedd", "matches", "rejections", "job", "starter"],
)
def test_ordinary_lines_are_not_parsed_and_hide_no_crash(tmp_path, usual):
    text = "".join(usual.replace("#", str(number)) for number in range(100_001))
    text += f'{AT}ERROR "No luck" at line 1 in file schedd.cpp\n'
    reader = PasteReader("", "log", schedulers.LOGS)
    list(prefilter.scan([text.encode()], reader, pytest.fail))
    assert reader.parsed_lines < 1000
    result = triage(tmp_path, text)
    assert (len(result.failures), result.problems) == (1, [])

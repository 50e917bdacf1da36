"""Runs the detector over the user's texts."""

import tempfile
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from lab import schedulers
from lab.case.verdict import Verdict
from lab.checkers import daemons
from lab.errors import InputError
from lab.failure.failure import FailureGroup, Unknown, group_failures
from lab.judge.trial import Trial, judge
from lab.logparse import leftovers, prefilter, survey
from lab.logparse.alarms import Alarm
from lab.logparse.leftovers import Leftovers
from lab.logparse.reader import Reader
from lab.runfolder.folder import RunFolder
from lab.triage import lab_output, texts
from lab.triage.texts import NotText, Text

# Keeps memory bounded. A crash loop that runs for a year stays below it.
MAX_EVENTS = 100_000


@dataclass
class Findings:
    """Holds the failures in some logs and run folders, and how much of them was read."""

    failures: list[FailureGroup] = field(default_factory=list)
    leftovers: Leftovers = field(default_factory=Leftovers)
    trials: list[Trial] = field(default_factory=list)
    read: list[Text] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)
    """Files in a folder that are not text."""
    problems: list[str] = field(default_factory=list)
    """What could not be read to its end, and so may hide a failure."""
    encoded: set[Path] = field(default_factory=set)
    """The files among those that are text, but in a form such as base64."""


def examine(paths: Sequence[Path], version: str | None = None) -> Findings:
    """Return what these logs, folders and run folders show. Raise an InputError if none can be read.

    A failure whose text shows no version is taken to be from this one.
    """
    findings, readers = Findings(), list[Reader]()
    with tempfile.TemporaryDirectory(prefix="batchlab-") as scratch:
        files, folders = _gather(paths, Path(scratch), findings.problems)
        # Only a run folder's timeline can tell which deaths its own steps caused, so it is judged and not scanned.
        findings.trials = [judge(RunFolder.open(folder)) for folder in folders]
        unseen = [alarm for trial in findings.trials for alarm in _missable(trial)]
        allowance = MAX_EVENTS
        for log in texts.logs(_foreign(files, folders)):
            readers.append(reader := _read(log, findings, allowance))
            allowance -= len(reader.events)
    if not findings.read and not findings.trials:
        raise InputError("\n".join(findings.problems + findings.skipped) or "there is no text to read")

    logged = survey.find_failures(readers)
    failures = survey.with_versions([each for each in logged if not each.orderly], readers, version)
    for trial in findings.trials:
        failures += [failure for group in trial.failures for failure in group.occurrences]
    findings.failures = group_failures(failures)
    findings.leftovers = leftovers.sort_out(readers, logged)
    findings.leftovers.unexplained[:0] = unseen
    return findings


def _gather(paths: Sequence[Path], scratch: Path, problems: list[str]) -> tuple[list[Text], list[Path]]:
    """Return the files and the run folders under these paths, with each archive unpacked into `scratch`."""
    files, folders = [text for path in paths for text in texts.files_at(path)], lab_output.run_folders(paths)
    archives = {text.path.resolve(): text for text in files if text.is_archive and _is_outside(text, folders)}
    files = [text for text in files if not text.is_archive]
    for archive in archives.values():
        folder = Path(tempfile.mkdtemp(dir=scratch))
        try:
            texts.unpack(archive, folder)
        except InputError as error:
            problems.append(str(error))
        files += texts.files_at(folder, archive.name)
        folders += lab_output.run_folders([folder])
    return files, folders


def _is_outside(text: Text, folders: Collection[Path]) -> bool:
    return not any(parent in folders for parent in text.path.parents)


def _missable(trial: Trial) -> list[Alarm]:
    """Return why a daemon may have died unseen in a trial, as when its end is unclear or a ledger has a gap."""
    if trial.verdict is not Verdict.INCONCLUSIVE:
        return []
    try:
        reasons = [found.reason for found in daemons.check(trial.folder) if isinstance(found, Unknown)]
    except Exception:  # the judge has met the same error, and says so
        reasons = [trial.reason]
    return [Alarm(str(trial.folder.timeline), len(trial.events), reason, is_grave=True) for reason in reasons]


def _foreign(files: Sequence[Text], folders: Sequence[Path]) -> list[Text]:
    """Return the files that are neither in a run folder nor batchlab's own reports."""
    run_folders = set(folders)
    files = [text for text in files if _is_outside(text, run_folders)]
    # A report that the user names, with no trial to go by, is read like any pasted text.
    reports = lab_output.reports_among(text.path for text in files if folders or not text.named)
    files = [text for text in files if text.path not in reports]
    if reports and not files and not folders:
        raise InputError("there are only batchlab's own reports here, and no log or trial to read")
    return files


def _read(files: Sequence[Text], findings: Findings, allowance: int) -> Reader:
    """Read the files of one log, and note in `findings` what was read and what could not be."""
    reader = Reader(str(Path(files[0].name).parent), files[0].name, schedulers.LOGS)
    for text in files:
        reader.continue_in(text.name)

        def long_line(name: str = text.name) -> None:
            problem = f"{name} has a line of over 1 MiB, which was passed over"
            if problem not in findings.problems:
                findings.problems.append(problem)

        try:
            for _ in prefilter.scan(text.chunks(), reader, long_line):
                if text not in findings.read[-1:]:
                    findings.read.append(text)
                if reader.encoded_as:
                    findings.encoded.add(text.path)
                    raise InputError(f"{text.name} is {reader.encoded_as}")
                if len(reader.events) > allowance:
                    raise InputError(
                        f"stopped in {text.name} after {MAX_EVENTS:,} events; give fewer logs at a time"
                    )
        except InputError as error:
            may_be_a_log = text.named or text.is_archive or schedulers.DAEMONS.from_file(text.name)
            is_no_log = isinstance(error, NotText) and not may_be_a_log
            (findings.skipped if is_no_log else findings.problems).append(str(error))
    return reader

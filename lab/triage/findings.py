"""Runs the detector over the user's texts."""

from collections.abc import Sequence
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


def examine(paths: Sequence[Path], version: str | None = None) -> Findings:
    """Return what these logs, folders and run folders show. Raise an InputError if none can be read.

    A failure whose text shows no version is taken to be from this one.
    """
    # Only a run folder's timeline can tell which deaths its own steps caused, so it is judged and not scanned.
    folders = lab_output.run_folders(paths)
    findings = Findings(trials=[judge(RunFolder.open(folder)) for folder in folders])
    readers: list[Reader] = []
    allowance = MAX_EVENTS
    for files in _foreign_logs(paths, folders):
        readers.append(reader := _read(files, findings, allowance))
        allowance -= len(reader.events)
    if not findings.read and not findings.trials:
        raise InputError("\n".join(findings.problems + findings.skipped) or "there is no text to read")

    logged = survey.find_failures(readers)
    failures = survey.with_versions([each for each in logged if not each.orderly], readers, version)
    for trial in findings.trials:
        failures += [failure for group in trial.failures for failure in group.occurrences]
    findings.failures = group_failures(failures)
    findings.leftovers = leftovers.sort_out(readers, logged)
    findings.leftovers.unexplained[:0] = [alarm for trial in findings.trials for alarm in _missable(trial)]
    return findings


def _missable(trial: Trial) -> list[Alarm]:
    """Return why a daemon may have died unseen in a trial, as when its end is unclear or a ledger has a gap."""
    if trial.verdict is not Verdict.INCONCLUSIVE:
        return []
    try:
        reasons = [found.reason for found in daemons.check(trial.folder) if isinstance(found, Unknown)]
    except Exception:  # the judge has met the same error, and says so
        reasons = [trial.reason]
    return [Alarm(str(trial.folder.timeline), len(trial.events), reason, is_grave=True) for reason in reasons]


def _foreign_logs(paths: Sequence[Path], folders: Sequence[Path]) -> list[list[Text]]:
    """Return the logs under these paths that are neither in a run folder nor batchlab's own reports."""
    run_folders = set(folders)
    logs = [files for files in texts.logs(paths) if run_folders.isdisjoint(files[0].path.parents)]
    # A report that the user names, with no trial to go by, is read like any pasted text.
    candidates = (text.path for files in logs for text in files if folders or not text.named)
    reports = lab_output.reports_among(candidates)
    logs = [kept for files in logs if (kept := [text for text in files if text.path not in reports])]
    if reports and not logs and not folders:
        raise InputError("there are only batchlab's own reports here, and no log or trial to read")
    return logs


def _read(files: Sequence[Text], findings: Findings, allowance: int) -> Reader:
    """Read the files of one log, and note in `findings` what was read and what could not be."""
    reader = Reader(str(files[0].path.parent), files[0].name, schedulers.DAEMONS)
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
                if len(reader.events) > allowance:
                    raise InputError(
                        f"stopped in {text.name} after {MAX_EVENTS:,} events; give fewer logs at a time"
                    )
        except InputError as error:
            if isinstance(error, NotText) and not text.named:
                findings.skipped.append(str(error))
            else:
                findings.problems.append(str(error))
    return reader

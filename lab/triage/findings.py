"""Runs the detector over the user's texts."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from lab import schedulers
from lab.detect import sieve, survey
from lab.detect.failure import Failure, FailureGroup, group_failures
from lab.detect.reader import Reader
from lab.errors import InputError
from lab.triage import texts
from lab.triage.texts import NotText, Text
from lab.trial.folder import RunFolder
from lab.trial.judge import Trial, judge

# Keeps memory bounded. A crash loop that runs for a year stays below it.
MAX_SIGHTINGS = 100_000


@dataclass
class Findings:
    failures: list[FailureGroup] = field(default_factory=list)
    harmless: dict[str, str] = field(default_factory=dict)
    """Explanations, each with a line that called for it."""
    trials: list[Trial] = field(default_factory=list)
    read: list[Text] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)
    """Files in a folder that are not text."""
    problems: list[str] = field(default_factory=list)
    """What could not be read to its end, and so may hide a failure."""


def examine(paths: Sequence[Path]) -> Findings:
    findings = Findings()
    # Only a run folder's timeline can tell which deaths its own steps caused.
    folders = sorted(
        {
            marker.parent
            for path in paths
            if path.is_dir()
            for marker in path.rglob("trial.json")
            if (marker.parent / "case.yaml").exists()
        }
    )
    findings.trials = [judge(RunFolder.open(folder)) for folder in folders]
    readers: list[Reader] = []
    for files in texts.logs(paths):
        if not _belongs_to_a_run(files[0].path, folders):
            readers.append(_read(files, findings, MAX_SIGHTINGS - sum(len(each.events) for each in readers)))
    if not findings.read and not findings.trials:
        raise InputError("\n".join(findings.problems + findings.skipped) or "there is no text to read")

    found = survey.find_failures(readers)
    deaths: list[Failure] = [death for death in found if not death.orderly]
    deaths += [
        death for trial in findings.trials for failure in trial.failures for death in failure.occurrences
    ]
    findings.failures = group_failures(deaths)
    findings.harmless = survey.explanations(readers, found)
    return findings


def _belongs_to_a_run(path: Path, folders: Sequence[Path]) -> bool:
    return any(path.is_relative_to(folder) or path == folder.parent / "result.json" for folder in folders)


def _read(files: Sequence[Text], findings: Findings, allowance: int) -> Reader:
    reader = Reader(str(files[0].path.parent), files[0].name, schedulers.DAEMONS)
    for text in files:
        reader.continue_in(text.name)

        def long_line(name: str = text.name) -> None:
            if (
                problem := f"{name} has a line of over 1 MiB, which was passed over"
            ) not in findings.problems:
                findings.problems.append(problem)

        try:
            for _ in sieve.sift(text.chunks(), reader, long_line):
                if text not in findings.read[-1:]:
                    findings.read.append(text)
                if len(reader.events) > allowance:
                    raise InputError(
                        f"stopped in {text.name} after {MAX_SIGHTINGS:,} events; give fewer logs at a time"
                    )
        except InputError as error:
            passed_over = isinstance(error, NotText) and not text.named
            (findings.skipped if passed_over else findings.problems).append(str(error))
    return reader

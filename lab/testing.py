"""What the pytest plugin does once a case or its fixture is run. `LivePool` is public; see docs/pytest.md."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, NoReturn

import pytest

from lab import settings
from lab.case import load
from lab.catalog.known_bugs import Catalog
from lab.checkers import checks as checks_checker
from lab.errors import Exit, LabError, NotApplicable
from lab.failure import describe
from lab.failure.failure import Unknown, group_failures
from lab.judge.results import FailureResult
from lab.judge.trial import examine
from lab.pool import topology
from lab.release.choice import choose
from lab.runfolder.folder import RunFolder, new_folder
from lab.runfolder.timeline import EventType
from lab.runtime.protocol import Runtime
from lab.text.markup import printable
from lab.trial import health, run_checks, steps
from lab.trial.recording import Recording, problems_recorded, record
from lab.trial.runner import LocalRunner
from lab.trial.series import run_series
from lab.trial.waiter import VerdictReached

__all__ = ["LivePool"]

_SETTLE_SECONDS = 2
# The fixture's case is in no file, and goes by this name.
_NO_FILE = "batchlab_pool"
# `with` cannot be the name of an argument.
_POOL_KEYS = {"components": "with", "with_": "with"}


def _fail(lines: Sequence[str], evidence: Path | None = None) -> NoReturn:
    """Fail the test with a message, which needs no traceback."""
    text = "\n".join([*lines, f"Evidence: {evidence}"] if evidence else lines)
    raise pytest.fail.Exception(printable(text), pytrace=False) from None


@contextmanager
def _errors_fail_the_test() -> Iterator[None]:
    """Turn the lab's errors into failures of the test."""
    try:
        yield
    except LabError as error:
        _fail([re.sub(rf"(?m)^\S*{_NO_FILE}(:\d+)?: ", "", str(error))])


def run_case(runtime: Runtime, path: Path, spec: str | None, properties: list[tuple[str, object]]) -> None:
    """Run a case file as a test, which passes if the verdict is the expected one."""
    with _errors_fail_the_test():
        case = load.load_validated(path)
        release, notes = choose(runtime, case.definition, spec)
        result = run_series(
            LocalRunner(runtime, Catalog([case])),
            case,
            release,
            settings.runs_folder(),
            retry=True,
            notes=notes,
        )
    properties += [
        ("version", release.version),
        ("verdict", result.verdict.value),
        ("evidence", str(result.run_dir)),
    ]
    if not result.trials:
        pytest.skip(result.reason)
    if result.status is not Exit.EXPECTED:
        verdict = f"{result.verdict} on {release.version}, expected {result.expected}: {result.reason}"
        stack = [line for failure in result.failures[:1] for line in failure.lines()[1:]]
        _fail([verdict, *result.notes, *stack], result.run_dir)


class LivePool:
    """A pool that is up, for a test to run steps on."""

    def __init__(self, recording: Recording) -> None:
        self._recording = recording
        self.version: str = recording.folder.release.version
        self.evidence: Path = recording.folder.path
        self._repeats: list[dict[str, object]] = []
        """The last `repeat`, over which a check on growth is measured."""

    def step(self, **step: object) -> str:
        """Carry out one step, given by the keys of a case file, and return what its commands printed."""
        case, events = self._recording.folder.case, self._recording.timeline.events
        earlier = len(events)
        with _errors_fail_the_test():
            checked = load.from_dict(case.path, {**load.to_dict(case), "steps": [step], "checks": []})
            try:
                steps.perform(self._recording, checked.definition.steps)
            except VerdictReached:
                self.check()
        if "repeat" in step:
            self._repeats = [step]
        return "".join(event.output or "" for event in events[earlier:] if event.what is EventType.DONE)

    def run(self, command: str, **options: object) -> str:
        """Run a shell command, and return what it printed."""
        return self.step(run=command, **options)

    def submit(self, file: str | Path, **options: object) -> str:
        """Submit a job file, and return what the submit command printed."""
        return self.step(submit=str(file), **options)

    def wait(self, **condition: object) -> None:
        """Block until a condition holds."""
        self.step(wait=condition)

    def expect(self, name: str, **check: object) -> None:
        """Ask a check, given by the keys of a case file, and fail at once unless it holds."""
        recording = self._recording
        content = load.to_dict(recording.folder.case)
        with _errors_fail_the_test():
            checks = [*content.get("checks", ())]
            if any(earlier["name"] == name for earlier in checks):
                name = f"{name} ({len(checks) + 1})"
            checks.append({"name": name, **check})
            case = load.from_dict(
                recording.folder.case.path, content | {"checks": checks, "steps": self._repeats}
            )
            (self.evidence / "case.yaml").write_bytes(case.source)
            self._recording = replace(recording, folder=replace(recording.folder, case=case))
            try:
                run_checks.ask(self._recording, case.definition.checks[-1])
            except VerdictReached:
                self.check()
        for found in checks_checker.judge_one(self._recording.folder, case.definition.checks[-1]):
            _fail([found.reason if isinstance(found, Unknown) else describe.headline(found)], self.evidence)

    def check(self) -> None:
        """Fail if a daemon has failed or is silent, or an invariant is broken. The plugin calls this after a test."""
        recording, problems = self._recording, []
        try:
            with suppress(VerdictReached):
                recording.waiter.sleep(_SETTLE_SECONDS)
                health.check(recording)
                recording.observer.finish()
        except LabError as error:
            problems.append(str(error))
        with problems_recorded(recording.timeline):
            recording.monitor.close_ledgers(recording.pool.nodes.values())
        examination = examine(recording.folder)
        lines = [
            line
            for group in group_failures(examination.failures)
            for line in FailureResult.of(group, Catalog()).lines()
        ]
        if lines := lines or [*problems, *examination.doubts]:
            _fail(lines, self.evidence)


@contextmanager
def live_pool(
    runtime: Runtime, name: str, spec: str | None, options: Mapping[str, Any], home: Path
) -> Iterator[LivePool]:
    """Start a pool with a marker's options. `home` is the folder in which job files are looked for."""
    pool_spec = {
        _POOL_KEYS.get(key, key): value
        for key, value in options.items()
        if key not in ("scheduler", "release", "invariants")
    }
    content = {
        "title": name,
        "scheduler": options["scheduler"],
        "pool": pool_spec,
        "invariants": options.get("invariants"),
    }
    with _errors_fail_the_test():
        case = load.from_dict(home / _NO_FILE, content)
        release, _ = choose(runtime, case.definition, spec or options.get("release"))
        try:
            resolved = topology.resolve(runtime, release, case.definition.pool)
        except NotApplicable as error:
            pytest.skip(str(error))
        folder = RunFolder.create(new_folder(settings.runs_folder(), name) / "trial-1", case, resolved)
    with record(runtime, folder, ends_trial=lambda _: True) as recording:
        pool = LivePool(recording)
        try:
            recording.bring_up()
        except LabError as error:
            _fail([str(error)], folder.path)
        except VerdictReached:
            pool.check()
        yield pool

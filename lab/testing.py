"""What the pytest plugin does once a case or its fixture is run. `LivePool` is public; see docs/pytest.md."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import pytest

from lab import settings
from lab.case import load
from lab.detect import describe
from lab.detect.failure import group_failures
from lab.errors import Exit, LabError
from lab.markup import printable
from lab.release.choice import choose
from lab.runtime.protocol import Runtime
from lab.trial import health, steps
from lab.trial.folder import RunFolder, new_folder
from lab.trial.judge import examine
from lab.trial.recording import Recording, problems_recorded, record
from lab.trial.series import run_series
from lab.trial.timeline import EventType
from lab.trial.waiter import VerdictReached

__all__ = ["LivePool"]

_SETTLE_SECONDS = 2


@contextmanager
def _errors_fail_the_test() -> Iterator[None]:
    """Turn the lab's errors into failures of the test. They are messages, and need no traceback."""
    try:
        yield
    except LabError as error:
        raise pytest.fail.Exception(printable(str(error)), pytrace=False) from None


def run_case(runtime: Runtime, path: Path, spec: str | None, properties: list[tuple[str, object]]) -> None:
    """Run a case file as a test, which passes if the verdict is the expected one."""
    with _errors_fail_the_test():
        case = load.load_validated(path)
        release, notes = choose(runtime, case.definition, spec)
        result = run_series(runtime, case, release, settings.runs_folder(), retry=True, notes=notes)
    properties += [
        ("version", release.version),
        ("verdict", result.verdict.value),
        ("evidence", str(result.run_dir)),
    ]
    if not result.trials:
        pytest.skip(result.reason)
    if result.status is not Exit.EXPECTED:
        lines = [
            f"{result.verdict} on {release.version}, expected {result.expected}: {result.reason}",
            *notes,
        ]
        lines += [f"  {frame}" for failure in result.failures[:1] for frame in failure.stack]
        pytest.fail(printable("\n".join([*lines, f"Evidence: {result.run_dir}"])), pytrace=False)


class LivePool:
    """A pool that is up, for a test to run steps on."""

    def __init__(self, recording: Recording) -> None:
        self._recording = recording
        self.version: str = recording.folder.release.version
        self.evidence: Path = recording.folder.path

    def step(self, **step: object) -> str:
        """Carry out one step, given by the keys of a case file, and return what its commands printed."""
        case, events = self._recording.folder.case, self._recording.timeline.events
        earlier = len(events)
        with _errors_fail_the_test():
            checked = load.from_dict(case.path, {**load.to_dict(case), "steps": [step]})
            try:
                steps.perform(self._recording, checked.definition.steps)
            except VerdictReached:
                self.check()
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

    def check(self) -> None:
        """Fail if a daemon has failed, or does not answer. The plugin calls this at the end of the test."""
        recording, problems = self._recording, []
        try:
            with suppress(VerdictReached):
                recording.waiter.sleep(_SETTLE_SECONDS)
                health.check(recording)
        except LabError as error:
            problems.append(str(error))
        with problems_recorded(recording.timeline):
            recording.monitor.close_ledgers(recording.pool.nodes.values())
        examination = examine(recording.folder)
        lines = []
        for group in group_failures(examination.failures):
            lines += [describe.headline(group.example), *(f"  {frame}" for frame in group.example.stack)]
        if lines := lines or [*problems, *examination.doubts]:
            text = "\n".join([*lines, f"Evidence: {self.evidence}"])
            raise pytest.fail.Exception(printable(text), pytrace=False) from None


@contextmanager
def live_pool(
    runtime: Runtime, name: str, spec: str | None, options: Mapping[str, Any], home: Path
) -> Iterator[LivePool]:
    """Start a pool with a marker's options. `home` is the folder in which job files are looked for."""
    pool_spec = {key: value for key, value in options.items() if key not in ("scheduler", "release")}
    content = {"title": name, "scheduler": options["scheduler"], "pool": pool_spec}
    with _errors_fail_the_test():
        case = load.from_dict(home / "batchlab_pool", content)
        release, _ = choose(runtime, case.definition, spec or options.get("release"))
        folder = RunFolder.create(new_folder(settings.runs_folder(), name) / "trial-1", case, release)
    with record(runtime, folder, ends_trial=lambda _: True) as recording:
        pool = LivePool(recording)
        try:
            with _errors_fail_the_test():
                recording.bring_up()
        except VerdictReached:
            pool.check()
        yield pool

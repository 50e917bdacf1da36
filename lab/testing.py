"""What the pytest plugin does once a case or its fixture is run. `LivePool` is public; see docs/pytest.md."""

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import pytest

from lab.case import load
from lab.detect.failure import distinct
from lab.errors import Exit, LabError
from lab.release.choice import choose
from lab.report import words
from lab.trial import health, steps
from lab.trial.folder import RunFolder
from lab.trial.recording import bring_up, recording
from lab.trial.series import new_folder, run_series
from lab.trial.timeline import What
from lab.trial.watch import Decided, Watch

__all__ = ["LivePool"]

_SETTLE = 2


def _runs() -> Path:
    return Path(os.environ.get("BATCHLAB_RUNS") or "runs")


@contextmanager
def _plainly() -> Iterator[None]:
    """The lab's errors are messages, and need no traceback."""
    try:
        yield
    except LabError as error:
        raise pytest.fail.Exception(str(error), pytrace=False) from None


def run_case(path: Path, spec: str | None, properties: list[tuple[str, object]]) -> None:
    with _plainly():
        case = load.load(path)
        release, notes = choose(case.definition, spec)
        outcome = run_series(case, release, _runs(), retry=True, notes=notes)
    properties += [
        ("version", release.version),
        ("verdict", outcome.verdict),
        ("evidence", str(outcome.path)),
    ]
    if not outcome.trials:
        pytest.skip(outcome.reason)
    if outcome.status is not Exit.EXPECTED:
        lines = [
            f"{outcome.verdict} on {release.version}, expected {outcome.expected}: {outcome.reason}",
            *notes,
        ]
        lines += [f"  {frame}" for failure in outcome.failures[:1] for frame in failure.example.stack]
        pytest.fail("\n".join([*lines, f"Evidence: {outcome.path}"]), pytrace=False)


class LivePool:
    def __init__(self, watch: Watch, folder: RunFolder) -> None:
        self._watch, self._folder = watch, folder
        self.version: str = folder.release.version
        self.evidence: Path = folder.path

    def step(self, **step: object) -> str:
        """Carry out one step, given by the keys of a case file. Returns what its commands printed."""
        case, events = self._folder.case, self._watch.timeline.events
        known = len(events)
        with _plainly():
            checked = load.made(case.path, {**load.content(case), "steps": [step]})
            try:
                steps.perform(self._watch, self._folder, checked.definition.steps)
            except Decided:
                self.check()
        return "".join(event.output or "" for event in events[known:] if event.what is What.DONE)

    def run(self, command: str, **options: object) -> str:
        return self.step(run=command, **options)

    def submit(self, file: str | Path, **options: object) -> str:
        return self.step(submit=str(file), **options)

    def wait(self, **condition: object) -> None:
        self.step(wait=condition)

    def check(self) -> None:
        """Fail if a daemon has failed, or does not answer. The plugin calls this at the end of the test."""
        watch, problem = self._watch, None
        try:
            with suppress(Decided):
                watch.sleep(_SETTLE)
                health.check(watch)
        except LabError as error:
            problem = str(error)
        lines = [
            line
            for failure in distinct(watch.deaths)
            for line in (words.headline(failure.example), *(f"  {frame}" for frame in failure.example.stack))
        ]
        if lines or problem:
            text = "\n".join([*(lines or [str(problem)]), f"Evidence: {self.evidence}"])
            raise pytest.fail.Exception(text, pytrace=False) from None


@contextmanager
def live_pool(name: str, spec: str | None, wishes: Mapping[str, Any], home: Path) -> Iterator[LivePool]:
    """`home` is the folder in which submit files are looked for."""
    layout = {key: value for key, value in wishes.items() if key not in ("scheduler", "release")}
    given = {"title": name, "scheduler": wishes["scheduler"], "pool": layout}
    with _plainly():
        case = load.made(home / "batchlab_pool", given)
        release, _ = choose(case.definition, spec or wishes.get("release"))
        folder = RunFolder.create(new_folder(_runs(), name) / "trial-1", case, release)
    with recording(folder, lambda _: True) as watch:
        pool = LivePool(watch, folder)
        try:
            with _plainly():
                bring_up(watch, folder)
        except Decided:
            pool.check()
        yield pool

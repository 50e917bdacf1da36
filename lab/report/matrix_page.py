"""A matrix as one self-contained HTML page."""

from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from lab.campaign.history import NIGHTS_SHOWN
from lab.campaign.results import MatrixResult
from lab.judge.results import Occurrence, TrialResult
from lab.report.comparison.page import HELPERS
from lab.report.grid import LEGEND, grids, label
from lab.report.matrix import comparisons, highlights
from lab.report.plots import over_builds, plots
from lab.runfolder import timeline
from lab.runfolder.timeline import Event, EventType
from lab.text import templating

_BEFORE, _AFTER, _WIDEST = 15, 25, 400
_MOST_EVENTS = 200
# A shape for each kind of event, so that the timeline needs no colour.
_SHAPES = {
    EventType.STEP: "●",
    EventType.DONE: "●",
    EventType.EXCUSE: "■",
    EventType.WITNESS: "✓",
    EventType.CHECK: "◆",
    EventType.FAILURE: "✖",
    EventType.UNANSWERED: "✖",
    EventType.RESTART: "▲",
    EventType.PROBLEM: "?",
}


@dataclass(frozen=True)
class Mark:
    """One event on a trial's drawn timeline."""

    percent: float
    shape: str
    event: Event


def page(result: MatrixResult) -> str:
    """Return the grids, and each cell's trials with their timelines and logs."""
    parts: dict[str, object] = {"grids": grids(result), "highlights": highlights(result), "legend": LEGEND}
    parts |= {
        "every_highlight": highlights(result, None),
        "comparisons": comparisons(result),
        "most_nights": NIGHTS_SHOWN,
    }
    helpers = {
        "span": _span,
        "label": label,
        "marks": _marks,
        "lanes": _lanes,
        "excerpt": _excerpt,
        "plots": plots,
        "over_builds": over_builds,
        **HELPERS,
    }
    return templating.page("matrix.html", {"result": result, **parts, **helpers})


def _marks(trial: TrialResult) -> list[Mark]:
    events = [
        event for event in timeline.read(trial.run_dir / "timeline.jsonl").events if event.what in _SHAPES
    ]
    return [
        Mark(round(100 * event.seconds / (trial.seconds or 1), 1), _SHAPES[event.what], event)
        for event in events[-_MOST_EVENTS:]
    ]


def _span(trial: TrialResult) -> float:
    """Return the pool's seconds that a trial took. Marks are spaced by real time, or a jump would crowd them."""
    events = timeline.read(trial.run_dir / "timeline.jsonl").events
    return round(events[-1].elapsed, 1) if events else trial.seconds


def _lanes(trial: TrialResult) -> list[str | None]:
    """Return the nodes' names after None, which is the lane of what the lab did to the pool as a whole."""
    return [None, *sorted(node.name for node in trial.run_dir.glob("nodes/*"))]


def _excerpt(folder: Path, death: Occurrence) -> list[tuple[int, str]]:
    path = (folder / death.file).resolve()
    # The folder may be somebody else's, and must not lead a report to other files.
    if not death.line or not path.is_relative_to(folder.resolve()) or not path.is_file():
        return []
    with path.open(encoding="utf-8", errors="replace", newline="\n") as log:
        lines = islice(enumerate(log, start=1), max(0, death.line - _BEFORE - 1), death.line + _AFTER)
        return [(number, line.rstrip()[:_WIDEST]) for number, line in lines]

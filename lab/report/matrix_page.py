"""A matrix as one self-contained HTML page."""

from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from lab import templating
from lab.campaign.cell import StoredDeath, StoredTrial
from lab.campaign.summary import Summary
from lab.report.matrix import LEGEND
from lab.trial import timeline
from lab.trial.timeline import Event, What

_BEFORE, _AFTER, _WIDEST = 15, 25, 400
_MOST_EVENTS = 200
# A shape for each kind of event, so that the timeline needs no colour.
_SHAPES = {
    What.STEP: "●",
    What.DONE: "●",
    What.EXCUSE: "■",
    What.WITNESS: "✓",
    What.FAILURE: "✖",
    What.UNANSWERED: "✖",
    What.RESTART: "▲",
    What.PROBLEM: "?",
}


@dataclass(frozen=True)
class Mark:
    percent: float
    shape: str
    event: Event


def page(summary: Summary) -> str:
    helpers = {"marks": _marks, "lanes": _lanes, "excerpt": _excerpt}
    return templating.page("matrix.html", {"summary": summary, "legend": LEGEND, **helpers})


def _marks(trial: StoredTrial) -> list[Mark]:
    events = [event for event in timeline.read(trial.run_dir / "timeline.jsonl") if event.what in _SHAPES]
    return [
        Mark(round(100 * event.seconds / (trial.seconds or 1), 1), _SHAPES[event.what], event)
        for event in events[-_MOST_EVENTS:]
    ]


def _lanes(trial: StoredTrial) -> list[str | None]:
    """None is the lane of what the lab did to the pool as a whole."""
    return [None, *sorted(node.name for node in trial.run_dir.glob("nodes/*"))]


def _excerpt(folder: Path, death: StoredDeath) -> list[tuple[int, str]]:
    path = (folder / death.file).resolve()
    # The folder may be somebody else's, and must not lead a report to other files.
    if not death.line or not path.is_relative_to(folder.resolve()) or not path.is_file():
        return []
    with path.open(encoding="utf-8", errors="replace", newline="\n") as log:
        lines = islice(enumerate(log, start=1), max(0, death.line - _BEFORE - 1), death.line + _AFTER)
        return [(number, line.rstrip()[:_WIDEST]) for number, line in lines]

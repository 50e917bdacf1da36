"""The checker for daemons that died or hung."""

from collections.abc import Iterator

from lab.detect.failure import Failure
from lab.trial import timeline
from lab.trial.evidence import Evidence
from lab.trial.folder import RunFolder


def check(folder: RunFolder) -> Iterator[Failure]:
    """Yield each death and hang that no step accounts for."""
    evidence = Evidence(folder.nodes)
    evidence.read_all()
    yield from evidence.failures(timeline.read(folder.timeline).events)

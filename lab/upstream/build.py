"""Builds the index of a scheduler's fixes from a clone of its repository."""

import logging
from pathlib import Path

from pydantic import BaseModel

from lab.schedulers.protocol import Scheduler
from lab.upstream import fixes, functions, index, notes, releases, uses
from lab.upstream.git import Clone

log = logging.getLogger(__name__)


class IndexResult(BaseModel):
    """Says what `index` has stored."""

    scheduler: str
    index: Path
    """The file that was written."""
    fixes: int
    """How many fixes it holds."""
    releases: int
    """How many releases the clone has."""
    newest: str
    """The newest of them."""
    notes: int
    """How many entries the changelogs and the release notes have."""


def build(scheduler: Scheduler, source: Path | None) -> IndexResult:
    """Index the clone in this folder, or else one that the lab keeps in its cache."""
    clone = Clone.at(source) if source else Clone.fetched(scheduler)
    log.info("Reading the history of %s", scheduler.name)
    released, holding = releases.read(clone, scheduler)
    by_commit = {fix.commit: fix for fix in fixes.read(clone, scheduler.upstream, holding)}
    log.info("Reading the %d commits that speak of a crash", len(by_commit))
    entries = [(by_commit[commit], changed) for commit, changed in functions.changed(clone, list(by_commit))]
    log.info("Reading what each function uses")
    index.write(released, entries, uses.read(clone))
    return IndexResult(
        scheduler=scheduler.name,
        index=index.path_of(scheduler),
        fixes=len(entries),
        releases=len(released.versions),
        newest=released.versions[-1],
        notes=notes.store(clone, scheduler),
    )

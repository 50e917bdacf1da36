"""Lists the indexed crash fixes that no case names, by ticket or by commit. They are the work that is left."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from packaging.version import InvalidVersion, Version
from pydantic import BaseModel

from lab import schedulers
from lab.case.schema import Definition
from lab.errors import InputError
from lab.schedulers.protocol import Scheduler
from lab.upstream import index
from lab.upstream.fixes import Fix

_COMMIT = re.compile(r"\b[0-9a-f]{8,40}\b")
_TICKET = re.compile(r"(?i)(?:show_bug\.cgi\?id=|tktview\?tn=|HTCONDOR-|#|\b(?:ticket|bug|issue) )(\d+)\b")


class MissingFix(BaseModel):
    """One fix. The commits of one ticket are one fix, and its newest stands for them."""

    scheduler: str
    commit: str
    ticket: str | None
    subject: str
    fixed_in: list[str]
    """The first release of each line that holds it."""


class MissingFixes(BaseModel):
    """This is what `cases --missing` prints."""

    missing: list[MissingFix]
    """The indexed fixes that no case names, newest first."""
    notes: list[str]


def find(wanted: Sequence[Scheduler], cases: Sequence[Definition], since: str | None) -> MissingFixes:
    """Return the fixes that have no case, newest first, of these schedulers or else of each that has an index."""
    try:
        version = Version(since) if since else None
    except InvalidVersion as error:
        raise InputError(f"--since takes a version such as 24.11.5, and not '{since}'") from error
    chosen = wanted or list(schedulers.SCHEDULERS.values())
    indexed = [scheduler for scheduler in chosen if index.path_of(scheduler).exists()]
    notes = [
        f"{each.name}'s fixes are not indexed: run `batchlab index --scheduler {each.name}` once."
        for each in chosen
        if each not in indexed
    ]
    if not indexed:
        raise InputError(" ".join(notes))
    if version and len(indexed) > 1:
        raise InputError("a version is one scheduler's, so give --since with --tag htcondor or --tag slurm")
    return MissingFixes(missing=[fix for each in indexed for fix in _of(each, cases, version)], notes=notes)


def _of(scheduler: Scheduler, cases: Sequence[Definition], since: Version | None) -> Iterator[MissingFix]:
    with index.opened(scheduler) as indexed:
        fixes, releases = [fix for _, fix in indexed.numbered()], indexed.releases
    named = " ".join(text for case in cases if case.scheduler == scheduler.name for text in case.references)
    commits, tickets = tuple(_COMMIT.findall(named)), set(_TICKET.findall(named))
    own = releases.at_or_before(since) if since else 0
    by_ticket: dict[str, list[Fix]] = defaultdict(list)
    for fix in fixes:
        by_ticket[fix.ticket or fix.commit].append(fix)
    for same in by_ticket.values():
        lacking = [fix for fix in same if not fix.holding & own]
        has_a_case = re.sub(r"\D", "", same[0].ticket or "") in tickets
        if not lacking or has_a_case or any(fix.commit.startswith(commits) for fix in same):
            continue
        fix, fixed_in = lacking[0], releases.first_of_each_line(lacking[0].holding)
        if since and fixed_in and Version(fixed_in[-1]) < since:
            continue  # it was made for an older line alone
        yield MissingFix(
            scheduler=scheduler.name,
            commit=fix.commit,
            ticket=fix.ticket,
            subject=fix.subject,
            fixed_in=fixed_in,
        )

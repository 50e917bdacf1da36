"""Picks the commits that speak of a crash, in their own message or in the changelog's entry for their ticket."""

import re
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

from lab.schedulers.upstream import Upstream
from lab.upstream.git import PLAIN_DIFF, PLAIN_LOG, Clone
from lab.upstream.releases import REVISIONS

CRASH = re.compile(
    r"(?i)crash|seg(?:mentation)?[ -]?fault|segv|sig(?:abrt|fpe|bus)|core[ -]?dump|dump(?:s|ing|ed)? core"
    r"|(?<![a-z_])(?:abort|assert|(?<!non-)fatal|except(?:ion|ing|ed)\b|(?-i:EXCEPT)|hang(?:s|ing)?\b|deadlock)"
    r"|null[ -]?(?:p(?:oin)?te?r|deref|check)|check\w* for (?:a )?null|dereferenc|use[ -]after[ -]free|double[ -]free"
    r"|invalid (?:read|write|free|memory)|(?:memory|heap|stack) (?:corruption|overflow)|buffer over|out[ -]of[ -]bounds"
    r"|divi\w+[ -]by[ -](?:zero|0)|floating point exc|infinite (?:loop|recursion)|dangling|freed memory"
    r"|overflow\w* the stack|unbounded (?:time|recursion)"
)
# A commit that adds more entries than this only moves them, or prepares a release.
_OWN_ENTRIES = 3
_BULLET = re.compile(r"(?m)^\s{0,2}(?:--?|\*|\\item)\s")


@dataclass(frozen=True)
class Fix:
    """Describes a commit that may fix a crash."""

    commit: str
    written: int
    """When its author wrote it, which a cherry-pick keeps."""
    subject: str
    ticket: str | None
    text: str
    """Its message, and what the changelog says of it."""
    holding: int
    """The set of releases that hold it, or a cherry-pick of it."""


def read(clone: Clone, upstream: Upstream, holding: Mapping[str, int]) -> list[Fix]:
    """Return the fixes among the commits in `holding`, newest first. Of its cherry-picks, the oldest stands for all."""
    by_commit, by_ticket = _changelog(clone, upstream)
    fixes: dict[tuple[str, str], Fix] = {}
    everything = clone.output(*PLAIN_LOG, "-z", "--format=%H %at %B", *REVISIONS, "--")
    for record in filter(None, everything.split("\0")):
        commit, written, message = record.split(" ", 2)
        ticket = next(upstream.tickets(message), None)
        entries = by_commit.get(commit) or by_ticket.get(ticket or "", "")
        if commit in holding and (entries or CRASH.search(message)):
            subject, text = message.partition("\n")[0].strip()[:200], " ".join(f"{message} {entries}".split())
            ticket = ticket or next(upstream.tickets(entries), None)
            copy = fixes.get((written, subject))
            held_by = holding[commit] | (copy.holding if copy else 0)
            fixes[written, subject] = Fix(commit, int(written), subject, ticket, text[:4000], held_by)
    return list(fixes.values())


def _changelog(clone: Clone, upstream: Upstream) -> tuple[dict[str, str], dict[str, str]]:
    """Return the entries that speak of a crash, by the commit that added them and by the tickets that they name."""
    added: dict[str, list[str]] = defaultdict(list)
    commit = ""
    for line in clone.lines(
        *PLAIN_LOG, *PLAIN_DIFF, "--format=%x00%H", *REVISIONS, "--", *upstream.changelogs
    ):
        if line.startswith("\0"):
            commit = line[1:].strip()
        elif line.startswith("+") and not line.startswith("+++"):
            added[commit].append(line[1:])
    by_commit: dict[str, str] = {}
    by_ticket: dict[str, str] = {}
    for commit, new_lines in added.items():
        entries = [entry for entry in _BULLET.split("".join(new_lines)) if entry.strip()]
        for entry in filter(CRASH.search, entries):
            for ticket in upstream.tickets(entry):
                by_ticket.setdefault(ticket, entry)
            if len(entries) <= _OWN_ENTRIES:
                by_commit[commit] = entry
    return by_commit, by_ticket

"""Reads what upstream says of each release: its changelog, its release notes and its pages on upgrading."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from pathlib import Path

from packaging.version import Version
from pydantic import BaseModel

from lab import settings
from lab.errors import InputError
from lab.schedulers.protocol import Scheduler
from lab.schedulers.upstream import Upstream
from lab.text.json_format import Format
from lab.upstream import strings
from lab.upstream.git import PLAIN_LOG, Clone
from lab.upstream.strings import Strings

_BULLET = re.compile(r"\s{0,1}(?:--?|\*)\s+(?=\S)")
_ROLE = re.compile(r":[\w-]+:`([^`<]*?)\s*(?:<[^`]*>)?`")
_TRAILER = re.compile(r"(?ms)^Changelog: *(.+?)(?=^\S+: |\n\n|\Z)")
# Older series have notes in other forms, and no image can be built of them.
_MOST_SERIES = 60


class Entry(BaseModel, frozen=True):
    """One item of upstream's notes."""

    version: str
    """The release whose notes have it."""
    ticket: str | None
    text: str
    """What the notes say."""

    @property
    def work(self) -> str:
        """Return what its commits are known by: the ticket, or else the entry itself in their message."""
        return self.ticket or _key(self.text)

    def __str__(self) -> str:
        return f"{self.version}{f', ticket {self.ticket}' if self.ticket else ''}: {self.text}"


class Notes(BaseModel):
    """Upstream's entries, and the newest version that they tell of."""

    newest: str
    entries: list[Entry]
    strings: dict[str, Strings] = {}
    """What the commits behind the entries have changed of the programs' texts, by an entry's `work`."""

    def between(self, old: str, new: str) -> "Notes":
        """Return the entries of the releases after the earlier of two versions, up to the later."""
        low, high = sorted(map(Version, (old, new)))
        entries = [it for it in self.entries if low < Version(it.version) <= high]
        return Notes(newest=self.newest, entries=entries, strings=_of(entries, self.strings))


NOTES = Format("upstream's notes", Notes)


def _of(entries: Iterable[Entry], texts: Mapping[str, Strings]) -> dict[str, Strings]:
    return {each.work: texts[each.work] for each in entries if texts.get(each.work)}


def _path_of(scheduler: str) -> Path:
    return settings.cache_path("upstream") / f"{scheduler}-notes.json"


def stored(scheduler: str) -> Notes | None:
    """Return what `batchlab index` has stored, if it has been run and that can be read."""
    try:
        return NOTES.read(_path_of(scheduler))
    except InputError:
        return None


def store(clone: Clone, scheduler: Scheduler) -> int:
    """Store the entries of a clone, and return how many there are.

    Upstream drops old series from its files, and rewrites the release notes for each. So the last release of each
    series is read too.
    """
    upstream, tickets = scheduler.upstream, _tickets_by_entry(clone, scheduler.upstream)
    found: dict[tuple[str, str], Entry] = {}
    seen = set()
    with clone.blobs() as text_of:
        for revision in ["HEAD", *_last_of_each_series(clone, upstream)]:
            for line in clone.lines(
                "ls-tree", "-r", revision, "--", *upstream.changelogs, *upstream.release_notes
            ):
                if (blob := line.split()[2]) not in seen and not line.rstrip().endswith(".tmpl"):
                    seen.add(blob)
                    for version, text in _items(text_of(blob), upstream):
                        entry = _entry(version, text, upstream, tickets)
                        found.setdefault((version, _key(entry.text)), entry)
    if found:
        newest = max((each.version for each in found.values()), key=Version)
        settings.cache_dir("upstream")
        texts = _of(found.values(), strings.read(clone, partial(_work_of, upstream)))
        NOTES.write(
            _path_of(scheduler.name), Notes(newest=newest, entries=list(found.values()), strings=texts)
        )
    return len(found)


def _last_of_each_series(clone: Clone, upstream: Upstream) -> list[str]:
    tagged = {
        tuple(map(int, found.groups())): tag
        for tag in clone.output("tag").split()
        if (found := re.fullmatch(upstream.release_tag, tag))
    }
    last = {version[:2]: tag for version, tag in sorted(tagged.items())}
    return [f"refs/tags/{tag}" for tag in reversed(last.values())][:_MOST_SERIES]


def _items(text: str, upstream: Upstream) -> Iterator[tuple[str, str]]:
    """Yield each item of a list in a file, with the version that the last heading above it names."""
    version, item = "", list[str]()
    for line in [*text.splitlines(), "."]:
        if item and (line.startswith(" ") or not line) and not _BULLET.match(line):
            item.append(line)
            continue
        if item and version:
            yield version, " ".join(" ".join(item).split())
        item = []
        if heading := re.match(upstream.version_heading, line):
            version = ".".join([*next(filter(None, heading.groups())).split("."), "0"][:3])
        elif bullet := _BULLET.match(line):
            item = [line[bullet.end() :]]


def _entry(version: str, text: str, upstream: Upstream, tickets: dict[str, str]) -> Entry:
    plain = re.sub(r"\s*:(jira|ticket):`\d+`", "", text)
    plain = re.sub(r"``|\*\*|(?<![\w*])\*(?=\w)|(?<=\w)\*(?![\w*])", "", _ROLE.sub(r"\1", plain))
    return Entry(
        version=version, ticket=next(upstream.tickets(text), None) or tickets.get(_key(plain)), text=plain
    )


def _tickets_by_entry(clone: Clone, upstream: Upstream) -> dict[str, str]:
    """Return the ticket of each commit that gives its changelog's entry in its message, by that entry."""
    messages = clone.output(*PLAIN_LOG, "-z", "--format=%B", "--grep=^Changelog:", "--tags", "HEAD", "--")
    return {
        _key(entry): ticket
        for message in messages.split("\0")
        if (ticket := next(upstream.tickets(message), None))
        for entry in _TRAILER.findall(message)
    }


def _work_of(upstream: Upstream, message: str) -> str | None:
    return next(upstream.tickets(message), None) or next(map(_key, _TRAILER.findall(message)), None)


def _key(text: str) -> str:
    return re.sub(r"\W", "", text.lower())[:150]

"""Replaces host names, addresses and users, each by the same stand-in wherever it occurs."""

import re
from collections.abc import Iterable
from functools import cached_property

from lab.bundle import clues
from lab.bundle.addresses import Addresses
from lab.failure.daemons import DaemonTable

# Of cn07, r2n14 or cn[01-20], only the stem is replaced.
_NUMBERED = re.compile(
    r"(?P<stem>[a-z][a-z_-]*)(?:\[|\d{1,6}(?:-?[a-z]{1,4}\d{1,6}){0,2}(?:-?[a-z]{1,4}\[)?)"
)
# The number after a stem is no version, and no job's in slurm-12.out.
_NUMBER = r"(?=\[\d[\d,-]*\](?!:)|\d+(?!\d|\.\d|\.out\b))"


class Names:
    """Keeps the stand-in for each private name. First `learn` from every line, then `replace` in every line."""

    def __init__(self, daemons: DaemonTable, keep: Iterable[str] = (), hide: Iterable[str] = ()) -> None:
        daemon_names = [
            name for daemon in daemons for name in (daemon.name, daemon.program, daemon.process_name)
        ]
        self._keep = {name.lower() for name in (*keep, *daemon_names)}
        self._stand_ins = {name.lower(): f"name-{number}" for number, name in enumerate(hide, start=1)}
        self._ordinary: dict[str, str] = {}
        self._stems: dict[str, str] = {}
        self._kept_stems = {found["stem"] for name in self._keep if (found := _NUMBERED.fullmatch(name))}
        self._counts = {"host": 0, "user": 0}
        self._addresses = Addresses()

    def learn(self, line: str) -> None:
        """Give a stand-in to each word that this line shows to be a host or a user."""
        for mention in clues.mentions(line):
            self._add(mention.kind, mention.name)

    def _add(self, kind: str, name: str) -> str:
        """Return a name's stand-in, after giving it one if need be."""
        if name in self._keep or not clues.is_somebodys(name):
            return name
        if known := self._stand_ins.get(name) or self._ordinary.get(name):
            return known
        first, dot, rest = name.partition(".")
        if dot:
            # A host is also known by its first label, and a user stands behind the name of a group.
            own = self._add(kind, first)
            domain = self._add(kind, rest) if "." in rest or kind == "user" else ""
            own = self._new(kind) if own == first else own
            return self._stand_ins.setdefault(name, f"{own}.{domain if kind == 'user' else 'example'}")
        if kind == "host" and (numbered := _NUMBERED.fullmatch(name)):
            stem = numbered["stem"]
            if stem in self._kept_stems and name.endswith("["):
                return name
            if stem not in self._kept_stems:
                self._stems[stem] = self._stems.get(stem) or self._new(kind)
                return f"{self._stems[stem]}-{name.removeprefix(stem)}"
        name = name.removesuffix("[")
        return (self._ordinary if name in clues.ORDINARY else self._stand_ins).setdefault(
            name, self._new(kind)
        )

    def _new(self, kind: str) -> str:
        self._counts[kind] += 1
        return f"{kind}-{self._counts[kind]}"

    @cached_property
    def _known(self) -> re.Pattern[str]:
        # A short stem is also an option, as in `srun -n4`.
        return re.compile(
            rf"(?<![A-Za-z0-9])(?:(?P<name>{_any_of(self._stand_ins)})(?P<number>\d*)(?![A-Za-z0-9])"
            rf"|(?<! -)(?P<stem>{_any_of(self._stems)}){_NUMBER})",
            re.I | re.A,
        )

    @cached_property
    def _ordinary_name(self) -> re.Pattern[str]:
        return re.compile(_any_of(self._ordinary), re.I)

    def replace(self, line: str) -> str:
        """Return the line with stand-ins for its addresses and for every name that was learnt."""
        shown = clues.mentions(line) if self._ordinary_name.search(line) else ()
        pieces, position = [], 0
        for start, name in sorted({(each.start, each.name) for each in shown if each.name in self._ordinary}):
            pieces += [self._everywhere(line[position:start]), self._ordinary[name]]
            position = start + len(name)
        return "".join([*pieces, self._everywhere(line[position:])])

    def _everywhere(self, text: str) -> str:
        return self._known.sub(self._stand_in, self._addresses.replace(text))

    def _stand_in(self, found: re.Match[str]) -> str:
        if found["stem"]:
            return f"{self._stems[found['stem'].lower()]}-"
        return self._stand_ins[found["name"].lower()] + (found["number"] and f"-{found['number']}")


def _any_of(names: Iterable[str]) -> str:
    return "|".join(map(re.escape, sorted(names, key=len, reverse=True))) or "(?!)"

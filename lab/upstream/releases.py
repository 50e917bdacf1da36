"""Says which of upstream's releases hold which commit, going by the tags."""

import re
from collections import defaultdict
from dataclasses import dataclass

from packaging.version import Version

from lab.errors import InputError
from lab.schedulers.protocol import Scheduler
from lab.upstream.git import Clone

# What has been released, and what will be.
REVISIONS = ("--tags", "HEAD")


@dataclass(frozen=True)
class Releases:
    """Holds the released versions, oldest first. A set of them is a number, with one bit for each."""

    scheduler: Scheduler
    versions: list[str]

    def first_of_each_line(self, holding: int) -> list[str]:
        """Return the first release of each line among a set."""
        first: dict[str, str] = {}
        for bit, version in enumerate(self.versions):
            if holding >> bit & 1:
                first.setdefault(self.scheduler.release_line(version), version)
        return list(first.values())

    def has_line_of(self, holding: int, version: Version) -> bool:
        """Return whether a set has a release on this version's line."""
        line = self.scheduler.release_line
        return any(
            line(str(Version(each))) == line(str(version)) for each in self.first_of_each_line(holding)
        )

    def at_or_before(self, version: Version) -> int:
        """Return the set of this one release, or of the last before it if it has no tag."""
        earlier = sum(1 for each in self.versions if Version(each) <= version)
        return 1 << earlier >> 1


def read(clone: Clone, scheduler: Scheduler) -> tuple[Releases, dict[str, int]]:
    """Return the clone's releases, and the set of those that hold each commit. An abandoned commit is left out."""
    tagged = {}
    for line in clone.lines(
        "for-each-ref", "--format=%(refname:strip=2) %(objectname) %(*objectname)", "refs/tags"
    ):
        name, *_, commit = line.split()
        if found := re.fullmatch(scheduler.upstream.release_tag, name):
            tagged[".".join(found.groups())] = commit
    if not tagged:
        raise InputError(
            f"{clone.path} has no tag of a release of {scheduler.name}; check --scheduler, or fetch its tags"
        )
    releases = Releases(scheduler, sorted(tagged, key=Version))
    holding: dict[str, int] = defaultdict(int)
    for bit, version in enumerate(releases.versions):
        holding[tagged[version]] |= 1 << bit
    # In this order, a commit comes after all of its children.
    tips = "".join(f"{commit}\n" for commit in tagged.values())
    for line in clone.lines("rev-list", "--topo-order", "--parents", "--stdin", "HEAD", "--", given=tips):
        commit, *parents = line.split()
        held_by = holding[commit]
        for parent in parents:
            holding[parent] |= held_by
    return releases, holding

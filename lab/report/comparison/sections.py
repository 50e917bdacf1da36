"""Sorts a comparison's differences into sections, and puts each part of the report into words."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from lab.compare.changes import Kind
from lab.compare.results import ComparisonResult, Covered, Difference, Remark
from lab.errors import Exit
from lab.text import wording

HEADINGS = {
    Kind.CRASH: "Crashes",
    Kind.BROKEN: "Worked, and now fails",
    Kind.LOST: "No longer there",
    Kind.CHANGED: "Changed values",
    Kind.ADDED: "Additions",
    Kind.WORDING: "Wording",
}
LISTED = 12


@dataclass(frozen=True)
class Section:
    """The differences of one kind, in groups that one observation shows."""

    heading: str
    blocks: bool
    groups: Sequence[Sequence[Difference]]

    @property
    def is_folded(self) -> bool:
        """Return whether it is too long to read whole, so that each scenario gets one line. A failure never is."""
        return len(self.groups) > LISTED and self.heading not in (
            HEADINGS[Kind.CRASH],
            HEADINGS[Kind.BROKEN],
        )

    @property
    def by_scenario(self) -> list[list[Sequence[Difference]]]:
        """Return the groups of each scenario, in the order of its first."""
        found = defaultdict(list)
        for group in self.groups:
            found[_own_line(group[0]) or group[0].scenarios[0]].append(group)
        return list(found.values())

    @property
    def title(self) -> str:
        """Return the heading with the number of differences."""
        return f"{self.heading} ({sum(map(len, self.groups))})"


def sections(differences: Sequence[Difference]) -> list[Section]:
    """Return the differences by kind, the worst first and the accepted ones last."""
    found: dict[str, dict[object, list[Difference]]] = defaultdict(lambda: defaultdict(list))
    for each in sorted(
        differences,
        key=lambda each: (bool(each.accepted), not each.kind.blocks, each.is_of_the_base, each.is_a_fix),
    ):
        heading = (
            "Accepted"
            if each.accepted
            else "No longer crashes"
            if each.is_a_fix
            else "The base system"
            if each.is_of_the_base
            else HEADINGS[each.kind]
        )
        found[heading][_own_line(each) or (each.scenarios[0], each.observation)].append(each)
    return [
        Section(heading, next(iter(groups.values()))[0].blocks, list(groups.values()))
        for heading, groups in found.items()
    ]


def _own_line(difference: Difference) -> str | None:
    """Return the id of a difference that many scenarios show. It would hide what is particular to one of them."""
    return difference.id if len(difference.scenarios) > 2 else None


def sides(result: ComparisonResult) -> tuple[str, str]:
    """Return what the two sides are called."""
    if result.old.version != result.new.version:
        return result.old.version, result.new.version
    return "before", "after"


def facts(result: ComparisonResult) -> list[str]:
    """Return the sentences that say what was compared."""
    old, new = (
        f"{release.version} ({release.spec})" + (f" with {site}" if site else "")
        for release, site in [(result.old, result.site), (result.new, result.new_site)]
    )
    bases = result.old.platform, result.new.platform
    left_out = wording.counted(result.left_out, "scenario")
    return [
        f"{result.old.scheduler} {old} to {new}",
        f"Compared {wording.counted(result.compared, 'observation')} "
        f"in {wording.counted(len(result.scenarios), 'scenario')}; "
        f"{len(result.unstable)} were unstable, and {left_out} could not be compared.",
        *(f"In doubt: {doubt}" for doubt in result.doubts if result.status is Exit.INCONCLUSIVE),
        *([f"The base system differs too: {bases[0]} to {bases[1]}."] if bases[0] != bases[1] else []),
        *result.notes,
    ]


def elsewhere(difference: Difference) -> str:
    """Return in how many more places a difference is seen, if any."""
    if more := len(difference.scenarios) - 1:
        return f"also in {wording.counted(more, 'other scenario')}"
    others = [
        each.observation.rpartition(": ")[2]
        for each in difference.examples
        if each.observation != difference.observation
    ]
    return f"also: {_some(list(dict.fromkeys(others)), 4)}" if others else ""


def gist(groups: Sequence[Sequence[Difference]]) -> str:
    """Return one line for all the differences that one scenario has in a section."""
    first, more = groups[0][0], sum(map(len, groups)) - 1
    remarks = [elsewhere(first)] if len(first.scenarios) > 1 else []
    if more:
        remarks.append(f"{more} more here")
    line = f"{first.place}: {first.summary}"
    return f"{line} ({', '.join(remarks)})" if remarks else line


def outputs(group: Sequence[Difference]) -> tuple[str, str]:
    """Return what each side printed, for all the differences of one observation."""
    before, after = (
        "\n".join(dict.fromkeys(filter(None, (getattr(each, side) for each in group))))
        or ("nothing failed" if group[0].kind is Kind.CRASH else "")
        for side in ("output_before", "output_after")
    )
    return before, after


def coverage_line(covered: Covered) -> str:
    """Return how many features of one kind have a scenario."""
    share = f"{covered.covered / covered.listed:.0%}" if covered.listed else "none"
    new = f"; new and untested: {_some(covered.new_and_untested)}" if covered.new_and_untested else ""
    return f"{covered.kind}: {covered.covered} of {covered.listed} ({share}){new}"


def remark_line(remark: Remark) -> str:
    """Return a scenario or an observation with why it gave no answer."""
    return (
        f"{', '.join(filter(None, [remark.scenario, remark.observation]))}: {wording.one_line(remark.reason)}"
    )


def _some(names: Sequence[str], most: int = LISTED) -> str:
    return ", ".join(names[:most]) + (f" and {len(names) - most} more" if len(names) > most else "")


def entry(difference: Difference) -> str:
    """Return a difference as one line, with its id."""
    remarks = filter(None, [elsewhere(difference), difference.accepted])
    return " ".join([difference.summary, *(f"({remark})" for remark in remarks), f"[{difference.id}]"])


def of_upstream(difference: Difference) -> str:
    """Return what upstream's notes say of a difference, if they were read."""
    if difference.upstream:
        return f"Upstream's likeliest entry, in {wording.one_line(str(difference.upstream), 240)}"
    return "No entry was found in upstream's notes." if difference.is_unannounced else ""


def remarks(result: ComparisonResult) -> Iterator[tuple[str, list[str]]]:
    """Yield the heading and the lines of each list of what gave no clear answer."""
    yield "In doubt", [] if result.status is Exit.INCONCLUSIVE else result.doubts
    yield "Unstable", list(map(remark_line, result.unstable))
    yield "Not compared", list(map(remark_line, result.not_compared))


def lists(result: ComparisonResult) -> Iterator[tuple[str, list[str]]]:
    """Yield the heading and the lines of each list that follows the differences."""
    yield from remarks(result)
    yield "Covered by a scenario", list(map(coverage_line, result.coverage))

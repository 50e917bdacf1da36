"""A comparison for a terminal, as Markdown, as JUnit XML and as one self-contained page."""

import difflib
import re
import xml.etree.ElementTree as xml
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import zip_longest

from rich.console import Console
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from lab.compare.changes import Kind
from lab.compare.results import ComparisonResult, Covered, Difference, Remark
from lab.errors import Exit
from lab.report.terminal import STYLES, say, shown
from lab.text import markup, templating, wording

HEADINGS = {
    Kind.CRASH: "Crashes",
    Kind.BROKEN: "Worked, and now fails",
    Kind.LOST: "No longer there",
    Kind.CHANGED: "Changed values",
    Kind.ADDED: "Additions",
    Kind.WORDING: "Wording",
}
_LISTED = 12


@dataclass(frozen=True)
class Section:
    """The differences of one kind, in groups that one observation shows."""

    heading: str
    blocks: bool
    groups: Sequence[Sequence[Difference]]

    @property
    def is_folded(self) -> bool:
        """Return whether it is too long to read whole, so that each scenario gets one line. A failure never is."""
        return len(self.groups) > _LISTED and self.heading not in (
            HEADINGS[Kind.CRASH],
            HEADINGS[Kind.BROKEN],
        )

    @property
    def by_scenario(self) -> list[list[Sequence[Difference]]]:
        """Return the groups of each scenario, in the order of its first."""
        found = defaultdict(list)
        for group in self.groups:
            found[group[0].scenarios[0]].append(group)
        return list(found.values())

    @property
    def title(self) -> str:
        """Return the heading with the number of differences."""
        return f"{self.heading} ({sum(map(len, self.groups))})"


def sections(differences: Sequence[Difference]) -> list[Section]:
    """Return the differences by kind, the worst first and the accepted ones last."""
    found: dict[str, dict[object, list[Difference]]] = defaultdict(lambda: defaultdict(list))
    for each in sorted(differences, key=lambda each: bool(each.accepted)):
        heading = "Accepted" if each.accepted else HEADINGS[each.kind]
        found[heading][each.scenarios[0], each.observation].append(each)
    return [
        Section(heading, next(iter(groups.values()))[0].blocks, list(groups.values()))
        for heading, groups in found.items()
    ]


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
    left_out = sum(not remark.observation for remark in result.not_compared)
    return [
        f"{result.old.scheduler} {old} to {new}",
        f"Compared {wording.counted(result.compared, 'observation')} "
        f"in {wording.counted(len(result.scenarios), 'scenario')}; "
        f"{len(result.unstable)} were unstable, and {wording.counted(left_out, 'scenario')} could not be compared.",
        *(f"In doubt: {doubt}" for doubt in result.doubts),
        *result.notes,
    ]


def where(difference: Difference) -> str:
    """Return the scenario and the observation in which a difference was confirmed."""
    return f"{difference.scenarios[0]}, {difference.observation}"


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
    line = f"{where(first)}: {first.summary}"
    return f"{line} ({', '.join(remarks)})" if remarks else line


def outputs(group: Sequence[Difference]) -> tuple[str, str]:
    """Return what each side printed, for all the differences of one observation."""
    before, after = (
        "\n".join(dict.fromkeys(filter(None, (getattr(each, side) for each in group))))
        for side in ("output_before", "output_after")
    )
    return before, after


def marked(text: str, other: str) -> list[tuple[str, bool]]:
    """Return a text in pieces, each with whether the other text lacks it."""
    own, others = re.findall(r"\w+|\W", text), re.findall(r"\w+|\W", other)
    opcodes = (
        difflib.SequenceMatcher(None, own, others, False).get_opcodes()
        if len(own) < 3000
        else [("equal", 0, len(own), 0, 0)]
    )
    return [("".join(own[start:end]), what != "equal") for what, start, end, _, _ in opcodes if end > start]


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


def _some(names: Sequence[str], most: int = _LISTED) -> str:
    return ", ".join(names[:most]) + (f" and {len(names) - most} more" if len(names) > most else "")


def _entry(difference: Difference) -> str:
    remarks = filter(None, [elsewhere(difference), difference.accepted])
    return " ".join([difference.summary, *(f"({remark})" for remark in remarks), f"[{difference.id}]"])


def _lists(result: ComparisonResult) -> Iterator[tuple[str, list[str]]]:
    yield "Unstable", list(map(remark_line, result.unstable))
    yield "Not compared", list(map(remark_line, result.not_compared))
    yield "Covered by a scenario", list(map(coverage_line, result.coverage))


def show(result: ComparisonResult) -> None:
    """Print the result. What does not fail it, and a long section, get a line each up to a limit."""
    say()
    say(result.headline, STYLES[result.status])
    for fact in facts(result):
        say(fact)
    for section in sections(result.differences):
        say()
        say(section.title, "bold")
        if section.is_folded:
            _show_lines(list(map(gist, section.by_scenario)))
        elif section.blocks:
            for group in section.groups:
                _show_group(group, sides(result))
        else:
            _show_lines(
                [f"{each.scenarios[0]}: {_entry(each)}" for group in section.groups for each in group]
            )
    for heading, lines in _lists(result):
        if lines:
            say()
            say(heading, "bold")
            _show_lines(lines)
    say()
    if first := next(iter(result.differences), None):
        say(f"To see the first again: {first.again}")
        say(
            f"To find where it came:  batchlab bisect {shown(result.run_dir / first.case)} --release A --release B ..."
        )
    say(f"The whole report is {shown(result.run_dir / 'report.html')}")


def _show_lines(lines: Sequence[str]) -> None:
    for line in lines[:_LISTED]:
        say(f"  - {line}")
    if len(lines) > _LISTED:
        say(f"  ... and {len(lines) - _LISTED} more in the report", "dim")


def _show_group(group: Sequence[Difference], names: Sequence[str]) -> None:
    say(f"  {where(group[0])}")
    for each in group:
        say(f"    - {_entry(each)}")
    # A field's summary has both of its values already.
    if any(not each.field or each.field == "status" for each in group):
        table = Table(box=None, header_style="dim", pad_edge=False)
        for name in names:
            table.add_column(name, overflow="fold", ratio=1)
        table.add_row(*(Text(markup.printable(text)) for text in outputs(group)), style="dim")
        Console().print(Padding(table, (0, 0, 0, 6), expand=False))


def to_accept(result: ComparisonResult) -> str:
    """Return a file for `--accepted` with every blocking difference as a comment, so that it accepts nothing yet."""
    entries = (
        f"# {markup.printable(wording.one_line(f'{where(each)}: {each.summary}'))}\n# - {{id: {each.id}, reason: }}\n"
        for each in result.differences
        if each.blocks
    )
    return "\n".join(entries)


def markdown(result: ComparisonResult) -> str:
    """Return the result as Markdown, for a pull request or a CI summary."""
    parts = [f"## {markup.plain(result.headline)}", *map(markup.plain, facts(result)), markdown_of(result)]
    for heading, lines in _lists(result):
        if lines:
            parts += [f"### {heading}", "\n".join(f"- {markup.plain(line)}" for line in lines)]
    return "\n\n".join(filter(None, parts)) + "\n"


def markdown_of(result: ComparisonResult) -> str:
    """Return the differences as Markdown."""
    parts = []
    for section in sections(result.differences):
        parts.append(f"### {section.title}")
        for group in section.groups if section.blocks else ():
            rows = zip_longest(*(text.splitlines() for text in outputs(group)), fillvalue="")
            parts += [
                f"**{markup.plain(where(group[0]))}**",
                "\n".join(f"- {markup.plain(_entry(each))}" for each in group),
                markup.table(sides(result), rows),
                markup.block(group[0].again),
            ]
        if not section.blocks:
            entries = (each for group in section.groups for each in group)
            parts.append("\n".join(f"- {markup.plain(f'{where(each)}: {_entry(each)}')}" for each in entries))
    return "\n\n".join(parts)


def junit(result: ComparisonResult) -> str:
    """Return JUnit XML with a test for each scenario. A difference fails the one in which it was confirmed."""
    root = xml.Element("testsuites", name="batchlab")
    add_suite(root, result)
    return markup.junit_text(root)


def add_suite(root: xml.Element, result: ComparisonResult) -> None:
    """Add a comparison's tests to a JUnit report."""
    name = f"{result.old.scheduler} {result.old.spec} to {result.new.spec}"
    suite = xml.SubElement(root, "testsuite", name=name)
    for scenario in result.scenarios:
        test = xml.SubElement(suite, "testcase", classname=name, name=scenario)
        own = [each for each in result.differences if each.scenarios[0] == scenario]
        if failing := [each for each in own if each.blocks]:
            failure = xml.SubElement(test, "failure", message="; ".join(map(_entry, failing)))
            failure.text = "\n\n".join(
                f"{where(each)}\n-- before\n{each.output_before}\n-- after\n{each.output_after}\n{each.again}"
                for each in failing
            )
        if others := [each for each in own if not each.blocks]:
            xml.SubElement(test, "system-out").text = "\n".join(map(_entry, others))
    for remark in (each for each in result.not_compared if not each.observation):
        xml.SubElement(
            xml.SubElement(suite, "testcase", classname=name, name=remark.scenario),
            "skipped",
            message=remark.reason,
        )
    if result.status is Exit.INCONCLUSIVE:
        test = xml.SubElement(suite, "testcase", classname=name, name="the comparison")
        xml.SubElement(test, "error", message="; ".join(result.doubts))


HELPERS = {
    helper.__name__: helper
    for helper in (
        sections,
        sides,
        facts,
        where,
        elsewhere,
        gist,
        outputs,
        marked,
        coverage_line,
        remark_line,
    )
}


def page(result: ComparisonResult) -> str:
    """Return the result as one HTML page."""
    return templating.page("comparison.html", {"result": result, **HELPERS})

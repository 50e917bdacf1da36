"""A comparison as CI takes it: Markdown, JUnit XML, and a file to accept differences from."""

import xml.etree.ElementTree as xml
from itertools import zip_longest

from lab.compare import accepted
from lab.compare.results import ComparisonResult
from lab.errors import Exit
from lab.report.comparison.sections import entry, facts, lists, of_upstream, outputs, sections, sides
from lab.text import markup


def markdown(result: ComparisonResult) -> str:
    """Return the result as Markdown, for a pull request or a CI summary."""
    parts = [f"## {markup.plain(result.headline)}", *map(markup.plain, facts(result)), _differences(result)]
    for heading, lines in lists(result):
        if lines:
            parts += [f"### {heading}", "\n".join(f"- {markup.plain(line)}" for line in lines)]
    return "\n\n".join(filter(None, parts)) + "\n"


def _differences(result: ComparisonResult) -> str:
    parts = []
    for section in sections(result.differences):
        parts.append(f"### {section.title}")
        for group in section.groups if section.blocks else ():
            rows = zip_longest(*(text.splitlines() for text in outputs(group)), fillvalue="")
            parts += [
                f"**{markup.plain(group[0].place)}**",
                "\n".join(f"- {markup.plain(f'{entry(each)} {of_upstream(each)}')}" for each in group),
                markup.table(sides(result), rows),
                markup.block(group[0].again),
            ]
        if not section.blocks:
            entries = (each for group in section.groups for each in group)
            parts.append("\n".join(f"- {markup.plain(f'{each.place}: {entry(each)}')}" for each in entries))
    return "\n\n".join(parts)


def junit(result: ComparisonResult) -> str:
    """Return JUnit XML with a test for each scenario. A difference fails the one in which it was confirmed."""
    root = xml.Element("testsuites", name="batchlab")
    name = f"{result.old.scheduler} {result.old.spec} to {result.new.spec}"
    suite = xml.SubElement(root, "testsuite", name=name)
    for scenario in result.scenarios:
        test = xml.SubElement(suite, "testcase", classname=name, name=scenario)
        own = [each for each in result.differences if each.scenarios[0] == scenario]
        if failing := [each for each in own if each.blocks]:
            failure = xml.SubElement(test, "failure", message="; ".join(map(entry, failing)))
            failure.text = "\n\n".join(
                f"{each.place}\n-- before\n{each.output_before}\n-- after\n{each.output_after}\n{each.again}"
                for each in failing
            )
        if others := [each for each in own if not each.blocks]:
            xml.SubElement(test, "system-out").text = "\n".join(map(entry, others))
    for remark in (each for each in result.not_compared if not each.observation):
        xml.SubElement(
            xml.SubElement(suite, "testcase", classname=name, name=remark.scenario),
            "skipped",
            message=remark.reason,
        )
    if result.status is Exit.INCONCLUSIVE:
        test = xml.SubElement(suite, "testcase", classname=name, name="the comparison")
        xml.SubElement(test, "error", message="; ".join(result.doubts))
    return markup.junit_text(root)


def to_accept(result: ComparisonResult) -> str:
    """Return a file for `--accepted` with every blocking difference as a comment, so that it accepts nothing yet."""
    blocking = (each for each in result.differences if each.blocks)
    return accepted.to_start_from((each.id, f"{each.place}: {each.summary}") for each in blocking)

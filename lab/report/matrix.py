"""A matrix for a terminal, as Markdown and as JUnit XML."""

import re
from xml.etree import ElementTree as xml

from lab.campaign.summary import Summary
from lab.errors import Exit
from lab.report import markup
from lab.report.terminal import STYLES, fields, say, shown, table

LEGEND = "!! fails the run; ?? gave no answer. Elsewhere, 'reproduced' is a known bug or a control."


def _rows(summary: Summary) -> list[list[list[str]]]:
    return [
        [[grid.scheduler, *grid.columns.values()]]
        + [[case, *map(summary.label, cells)] for case, cells in grid.rows.items()]
        for grid in summary.grids
    ]


def show(summary: Summary) -> None:
    say(f"\n{summary.headline}", STYLES[summary.status])
    for kind, subject, detail in summary.findings:
        say(f"  {kind}: {subject}: {detail}")
    for note in summary.notes:
        say(note, "yellow")
    for rows in _rows(summary):
        say()
        table(rows)
    say(f"\n{LEGEND}", "dim")
    fields(Report=shown(summary.folder / "report.html"))


def markdown(summary: Summary) -> str:
    parts = [f"## {markup.plain(summary.headline)}"]
    if summary.findings:
        parts.append(markup.table(("What", "Where", "Detail"), summary.findings))
    parts += map(markup.plain, summary.notes)
    parts += [markup.table(heading, rows) for heading, *rows in _rows(summary)]
    return "\n\n".join([*parts, markup.plain(LEGEND)]) + "\n"


def junit(summary: Summary) -> str:
    root = xml.Element("testsuites", name="batchlab")
    for grid in summary.grids:
        for spec in grid.columns:
            name = f"{grid.scheduler} {spec}"
            suite = xml.SubElement(root, "testsuite", name=name)
            for cell in (
                each for each in summary.cells if (each.scheduler, each.spec) == (grid.scheduler, spec)
            ):
                test = xml.SubElement(
                    suite, "testcase", classname=name, name=cell.case, time=str(cell.seconds)
                )
                tags = {Exit.UNEXPECTED: "failure", Exit.INCONCLUSIVE: "error"}
                message = f"{cell.verdict}: {cell.reason}"
                if tag := tags.get(summary.status_of(cell), None if cell.trials else "skipped"):
                    xml.SubElement(test, tag, message=message)
                lines = [
                    message,
                    f"version {cell.version}, expected {cell.expected}, evidence in {cell.run_dir}",
                ]
                lines += [f"retried: {trial.reason}" for trial in cell.retried]
                lines += [line for failure in cell.failures for line in (failure.headline, *failure.stack)]
                xml.SubElement(test, "system-out").text = "\n".join(lines)
    counted = {"tests": "testcase", "failures": "failure", "errors": "error", "skipped": "skipped"}
    for element in (root, *root):
        element.attrib |= {key: str(len(element.findall(f".//{tag}"))) for key, tag in counted.items()}
    xml.indent(root)
    # XML cannot hold these at all, not even escaped.
    return re.sub(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]", "?", xml.tostring(root, "unicode")) + "\n"

"""A matrix for a terminal, as Markdown and as JUnit XML."""

import textwrap
from xml.etree import ElementTree as xml

from lab import markup
from lab.campaign.baseline import ChangeKind
from lab.campaign.cell import Cell
from lab.campaign.results import MatrixResult
from lab.errors import Exit
from lab.report.grid import LEGEND, Grid, Group, grids, label
from lab.report.terminal import STYLES, fields, say, shown, table

_WIDTH = 110
_JUNIT_TAGS = {Exit.UNEXPECTED: "failure", Exit.INCONCLUSIVE: "error"}


def highlights(result: MatrixResult) -> list[tuple[str, str, str]]:
    """Return what a reader should see first: for each its kind, its subject and the detail."""
    if result.changes is not None:
        return [
            (change.kind, f"{change.case or change.scheduler} on {change.spec}", change.detail)
            for change in result.changes
        ]
    found: list[tuple[str, str, str]] = []
    for cell in sorted(result.cells, key=lambda cell: cell.status):
        if cell.version is None:
            found.append((ChangeKind.UNTESTED, f"{cell.scheduler} on {cell.spec}", cell.reason))
        elif cell.status is Exit.UNEXPECTED:
            found.append((cell.verdict, str(cell.key), f"{cell.reason} (expected {cell.expected})"))
        elif cell.status is not Exit.EXPECTED:
            found.append((cell.verdict, str(cell.key), cell.reason))
    return list(dict.fromkeys(found))


def _rows(result: MatrixResult, grid: Grid) -> list[list[str]]:
    rows = [[case, *(label(result, cell) for cell in cells)] for case, cells in grid.rows.items()]
    rows += [[_name_of(group), *group.verdicts] for group in grid.groups]
    return [[grid.scheduler, *grid.columns.values()], *rows]


def _name_of(group: Group) -> str:
    return f"{len(group.rows)} cases"


def _members(grid: Grid) -> list[str]:
    """Return a line for each group that names its cases."""
    return [
        f"{_name_of(group)}, {' / '.join(group.verdicts)}: {', '.join(group.rows)}" for group in grid.groups
    ]


def show(result: MatrixResult) -> None:
    """Print the headline, what matters most, and the grids."""
    say(f"\n{result.headline}", STYLES[result.status])
    for kind, subject, detail in highlights(result):
        say(f"  {kind}: {subject}: {detail}")
    for note in result.notes:
        say(note, "yellow")
    for grid in grids(result):
        say()
        table(_rows(result, grid))
    for line in (line for grid in grids(result) for line in _members(grid)):
        say("\n" + textwrap.fill(line, _WIDTH, subsequent_indent="  ", break_on_hyphens=False), "dim")
    say(f"\n{LEGEND}", "dim")
    page = result.run_dir / "report.html"
    fields(Report=shown(page) if page.exists() else None)


def markdown(result: MatrixResult) -> str:
    """Return the same as `show` prints, as Markdown."""
    parts = [f"## {markup.plain(result.headline)}"]
    if rows := highlights(result):
        parts.append(markup.table(("What", "Where", "Detail"), rows))
    parts += map(markup.plain, result.notes)
    for grid in grids(result):
        heading, *body = _rows(result, grid)
        parts.append(markup.table(heading, body))
    parts += [markup.plain(line) for grid in grids(result) for line in _members(grid)]
    return "\n\n".join([*parts, markup.plain(LEGEND)]) + "\n"


def junit(result: MatrixResult) -> str:
    """Return JUnit XML, with a suite for each release and a test for each cell."""
    root = xml.Element("testsuites", name="batchlab")
    for grid in grids(result):
        for spec in grid.columns:
            suite = xml.SubElement(root, "testsuite", name=f"{grid.scheduler} {spec}")
            for cell in result.cells:
                if (cell.scheduler, cell.spec) == (grid.scheduler, spec):
                    _add_test(suite, cell, result.status_of(cell))
    if not result.cells:
        test = xml.SubElement(
            xml.SubElement(root, "testsuite", name="batchlab"), "testcase", name="the matrix"
        )
        xml.SubElement(test, "error", message=result.headline)
    counted = {"tests": "testcase", "failures": "failure", "errors": "error", "skipped": "skipped"}
    for element in (root, *root):
        element.attrib |= {key: str(len(element.findall(f".//{tag}"))) for key, tag in counted.items()}
    xml.indent(root)
    return markup.printable(xml.tostring(root, "unicode")) + "\n"


def _add_test(suite: xml.Element, cell: Cell, status: Exit) -> None:
    test = xml.SubElement(
        suite, "testcase", classname=suite.attrib["name"], name=cell.case, time=str(cell.seconds)
    )
    message = f"{cell.verdict}: {cell.reason}"
    if status in _JUNIT_TAGS:
        xml.SubElement(test, _JUNIT_TAGS[status], message=message)
    elif not cell.trials:
        xml.SubElement(test, "skipped", message=message)
    lines = [message, f"version {cell.version}, expected {cell.expected}, evidence in {cell.run_dir}"]
    lines += [f"retried: {trial.reason}" for trial in cell.retried]
    lines += [line for failure in cell.failures for line in failure.lines()]
    lines += cell.notes
    xml.SubElement(test, "system-out").text = "\n".join(lines)

"""A matrix for a terminal, as Markdown and as JUnit XML."""

import textwrap
from collections.abc import Iterator, Sequence
from itertools import groupby
from xml.etree import ElementTree as xml

from lab.campaign.cell import HUNT, SUITE, Cell
from lab.campaign.changes import Change, ChangeKind
from lab.campaign.results import MatrixResult
from lab.compare import accepted
from lab.errors import Exit
from lab.report.grid import LEGEND, Grid, Group, grids, label
from lab.report.terminal import STYLES, fields, say, shown, table
from lab.text import markup

_WIDTH, _MOST_OF_ONE_CELL = 110, 15
_JUNIT_TAGS = {Exit.UNEXPECTED: "failure", Exit.INCONCLUSIVE: "error"}


def highlights(result: MatrixResult, most: int | None = _MOST_OF_ONE_CELL) -> list[tuple[str, str, str]]:
    """Return what a reader should see first: for each its kind, its subject and the detail.

    Of the changes of one kind in one cell, those beyond `most` are only counted.
    """
    if result.changes is not None:
        return list(_of_changes(result.changes, most))
    found: list[tuple[str, str, str]] = []
    for cell in sorted(result.cells, key=lambda cell: cell.status):
        if cell.findings:
            found += [(each.kind, str(cell.key), f"{each.detail} (id {each.id})") for each in cell.findings]
        elif cell.version is None:
            found.append((ChangeKind.UNTESTED, f"{cell.scheduler} on {cell.spec}", cell.reason))
        elif cell.status is Exit.UNEXPECTED and cell.expected:
            found.append((cell.verdict, str(cell.key), f"{cell.reason} (expected {cell.expected})"))
        elif cell.status is not Exit.EXPECTED:
            found.append((cell.verdict, str(cell.key), cell.reason))
    return list(dict.fromkeys(found))


def _of_changes(changes: Sequence[Change], most: int | None) -> Iterator[tuple[str, str, str]]:
    def place(change: Change) -> tuple[str, str]:
        is_a_comparison = str(change.case).startswith(SUITE)
        subject = (
            f"{change.case} of {change.scheduler}" if is_a_comparison else change.case or change.scheduler
        )
        return _kind(change), f"{subject} on {change.spec}"

    for (kind, subject), grouped in groupby(changes, place):
        own = list(grouped)
        yield from ((kind, subject, _detail(change)) for change in own[:most])
        if more := len(own) - len(own[:most]):
            yield kind, subject, f"and {more} more, which the page and to-accept.yaml list"


def comparisons(result: MatrixResult) -> list[str]:
    """Return a line for each build that was compared with another, or was not."""
    lines = []
    for cell in result.comparisons:
        if compared := cell.compared:
            since = f", since {compared.since.version}" if compared.since else ""
            why = ", for information" if compared.for_information else ""
            lines.append(
                f"{cell.scheduler} {cell.version} ({cell.spec}), {cell.case}{since}{why}: {compared.headline}"
            )
    return lines


def to_accept(result: MatrixResult) -> str:
    """Return a file for `--accepted` with every open finding as a comment, so that it accepts nothing yet."""
    failing = (each for each in result.changes or () if each.status)
    return accepted.to_start_from((each.id, each.detail) for each in failing if each.id)


def _kind(change: Change) -> str:
    return f"accepted {change.kind}" if change.accepted else change.kind


def _detail(change: Change) -> str:
    """Return what a change is, with the id by which it can be accepted, and the reason if it has been."""
    reason = f": {change.accepted}" if change.accepted else ""
    return f"{change.detail} (id {change.id}{reason})" if change.id else change.detail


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
    for line in comparisons(result):
        say(line)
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
    parts += map(markup.plain, [*result.notes, *comparisons(result)])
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
                    _add_test(suite, cell, result.status_of(cell), result.changes_of(cell))
            for change in result.changes or ():
                if (change.case, change.scheduler, change.spec) == (HUNT, grid.scheduler, spec):
                    _add_finding(suite, change)
    for cell in result.comparisons:
        suite = xml.SubElement(root, "testsuite", name=f"{cell.scheduler} {cell.spec}, {cell.case}")
        test = xml.SubElement(suite, "testcase", classname=suite.attrib["name"], name=cell.case)
        xml.SubElement(test, "system-out").text = cell.reason
        for change in result.changes_of(cell):
            _add_finding(suite, change)
    if result.status and not any(root.findall(f".//{tag}") for tag in _JUNIT_TAGS.values()):
        test = xml.SubElement(
            xml.SubElement(root, "testsuite", name="batchlab"), "testcase", name="the matrix"
        )
        xml.SubElement(test, "error", message=result.headline)
    return markup.junit_text(root)


def _add_finding(suite: xml.Element, change: Change) -> None:
    name = " ".join(filter(None, [change.case, change.id]))
    test = xml.SubElement(suite, "testcase", classname=suite.attrib["name"], name=name)
    xml.SubElement(
        test, _JUNIT_TAGS.get(change.status, "skipped"), message=f"{_kind(change)}: {_detail(change)}"
    )


def _add_test(suite: xml.Element, cell: Cell, status: Exit, changes: Sequence[Change]) -> None:
    test = xml.SubElement(
        suite, "testcase", classname=suite.attrib["name"], name=cell.case, time=str(cell.seconds)
    )
    message = f"{cell.verdict}: {cell.reason}"
    news = [f"{_kind(change)}: {_detail(change)}" for change in changes]
    if status in _JUNIT_TAGS:
        xml.SubElement(test, _JUNIT_TAGS[status], message="; ".join(news) or message)
    elif not cell.trials:
        xml.SubElement(test, "skipped", message=message)
    lines = [message, *news, f"version {cell.version}, expected {cell.expected}, evidence in {cell.run_dir}"]
    lines += [f"retried: {trial.reason}" for trial in cell.retried]
    lines += [line for failure in cell.failures for line in failure.lines()]
    lines += cell.notes
    xml.SubElement(test, "system-out").text = "\n".join(lines)

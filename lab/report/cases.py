"""Cases for a terminal, and as the manual's page of the catalog."""

import textwrap
from collections.abc import Sequence

from lab.case.schema import Case
from lab.catalog import tags
from lab.report.terminal import say
from lab.text.markup import aligned, table
from lab.upstream.missing import MissingFixes

_INTRODUCTION = """\
# The catalog

`batchlab cases --markdown` prints this page, and `batchlab cases NAME` shows one case in full.

"Run on" lists the versions on which the trigger was run in a real pool, and what it gave. Every other affected or fixed
version was read from upstream's history, and not run. Where a bug's first release is not known, earlier releases are
`unknown` in the case, and either verdict is accepted.
"""


def show(case: Case) -> None:
    """Print one case in full."""
    definition = case.definition
    say(f"{case.name}: {definition.title}\n{textwrap.indent(definition.description, '  ')}")
    details = {
        "Scheduler": [definition.scheduler],
        "Tags": [", ".join(tags.of(definition))],
        "Affected": definition.affected,
        "Unknown": definition.unknown,
        "Requires": [*definition.requires, *definition.requires_cpu],
        "Fixed in": definition.fixed_in,
        "Workaround": [definition.workaround.summary] if definition.workaround else [],
        "Run on": [f"{version} ({verdict})" for version, verdict in definition.tested_on.items()],
        "References": definition.references,
        "Steps": [str(step) for step in definition.steps],
        "Witness": [str(witness) for witness in definition.witness] or ["none, so it can never be clean"],
        "Checks": [f"{check.name}: {check.expectation}" for check in definition.checks],
        "Invariants": definition.invariants,
        "Failure": [signature.model_dump_json(exclude_defaults=True) for signature in definition.failure],
    }
    rows = [
        ("" if index else f"{label}:", value)
        for label in details
        for index, value in enumerate(details[label])
    ]
    say("\n".join(aligned(rows)))


def show_missing(result: MissingFixes) -> None:
    """Print the fixes that have no case."""
    rows = [
        (
            fix.scheduler,
            fix.commit[:10],
            fix.ticket or "",
            next(iter(fix.fixed_in), "unreleased"),
            fix.subject,
        )
        for fix in result.missing
    ]
    say(
        "\n".join(
            [*aligned([("SCHEDULER", "COMMIT", "TICKET", "FIXED IN", "SUBJECT"), *rows]), *result.notes]
        )
    )


def page(cases: Sequence[Case]) -> str:
    """Return the catalog as Markdown, with a table for each scheduler."""
    parts = [_INTRODUCTION]
    for scheduler in sorted({case.definition.scheduler for case in cases}):
        rows = [_row(case) for case in cases if case.definition.scheduler == scheduler]
        parts += [
            f"## {scheduler}\n",
            table(("Case", "Tags", "Trigger", "Affected", "Fixed in", "Run on"), rows),
            "",
        ]
    return "\n".join(parts)


def _row(case: Case) -> list[str]:
    definition = case.definition
    return [
        case.name,
        ", ".join(tags.of(definition)[1:]),
        definition.title,
        "; ".join(definition.affected) or "none",
        ", ".join(definition.fixed_in),
        ", ".join(f"{version} {verdict}" for version, verdict in definition.tested_on.items()),
    ]

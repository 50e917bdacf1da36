"""docs/catalog.md, from the case files."""

from collections.abc import Sequence

from lab.case.schema import Case
from lab.report.markup import table

_INTRODUCTION = """\
# The catalog

`batchlab cases --markdown` writes this page from `cases/`, and `batchlab cases NAME` shows one case in full.

"Run on" lists the versions on which the trigger was run in a real pool, and what it gave. Every other affected or fixed
version was read from upstream's history, and not run. Where a bug's first release is not known, earlier releases are
`unknown` in the case, and either verdict is accepted.
"""


def page(cases: Sequence[Case]) -> str:
    parts = [_INTRODUCTION]
    for scheduler in dict.fromkeys(case.definition.scheduler for case in cases):
        rows = [_row(case) for case in cases if case.definition.scheduler == scheduler]
        parts += [
            f"## {scheduler}\n",
            table(("Case", "Daemon", "Trigger", "Affected", "Fixed in", "Run on"), rows),
            "",
        ]
    return "\n".join(parts)


def _row(case: Case) -> list[str]:
    known = case.definition
    return [
        case.name,
        ", ".join(dict.fromkeys(signature.daemon or "any" for signature in known.failure)) or "none",
        known.title,
        "; ".join(known.affected) or "none",
        ", ".join(known.fixed_in),
        ", ".join(f"{version} {verdict}" for version, verdict in known.tested_on.items()),
    ]

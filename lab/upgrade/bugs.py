"""The known bugs that a move fixes, brings in or leaves."""

import logging
from collections.abc import Sequence
from pathlib import Path

from lab.campaign import matrix, store
from lab.campaign.cell import Cell, Place
from lab.case import load
from lab.case.schema import Case
from lab.release.release import Release
from lab.site.site import Site
from lab.triage.advice import advise
from lab.trial.verdict import Verdict
from lab.upgrade.findings import Bug, Findings

log = logging.getLogger(__name__)

_STAGE = "known bugs"


def weigh(findings: Findings, cases: Sequence[Case], site: Site, folder: Path, jobs: int | None) -> None:
    """`site` is the one to run the cases with."""
    old, new = findings.old, findings.new
    cases = [
        case for case in cases if case.definition.scheduler == new.scheduler and not case.definition.control
    ]
    on_new: dict[str, Cell] = {}
    on_old: dict[str, Cell] = {}
    if old.image_id != new.image_id:
        on_new = _run(cases, new, site, folder / "catalog-new", jobs)
        # Where a case does not know the old release, only a trial can tell whose bug it is.
        unsure = [case for case in cases if case.definition.expected(old.version) == "either"]
        on_old = _run(
            [case for case in unsure if _has(case, new, on_new)],
            old,
            findings.site,
            folder / "catalog-old",
            jobs,
        )
    else:
        findings.warn("Both releases are one build, so no case was run: known bugs are listed by version.")
    for case in cases:
        cell = on_new.get(case.name)
        if cell and cell.verdict in (Verdict.INCONCLUSIVE, Verdict.OTHER_FAILURE):
            findings.warn(
                f"With the site's config, {case.name} is {cell.verdict} on {new.version}: {cell.reason}"
            )
        if bug := _bug(case, findings, _has(case, old, on_old), _has(case, new, on_new), cell):
            findings.bugs.append(bug)
    findings.bugs.sort(key=lambda bug: (bug.move != "brings in", bug.move != "leaves", not bug.exposed))
    for bug in findings.bugs:
        text = f"the move brings in {bug.case} ({bug.title}): {bug.evidence}. " + (
            f"It is fixed in {bug.fix}." if bug.fix else "No release is known to fix it."
        )
        if bug.blocking:
            findings.check(_STAGE, f"{bug.case} is not brought in", [text], "")
        elif bug.move == "brings in":
            unmet = f" It strikes only where {' and '.join(bug.preconditions)}, which is not so at this site."
            findings.warn(text[0].upper() + text[1:] + unmet * (not bug.exposed))
    if left := [bug.case for bug in findings.bugs if bug.move == "leaves" and bug.exposed]:
        findings.warn(f"This site is exposed to {', '.join(left)} in both releases.")
    if not any(bug.blocking for bug in findings.bugs):
        findings.check(
            _STAGE, "no bug is brought in that this site is exposed to", [], f"{len(cases)} cases weighed"
        )


def _run(
    cases: Sequence[Case], release: Release, site: Site, folder: Path, jobs: int | None
) -> dict[str, Cell]:
    if not cases:
        return {}
    log.info("Running the catalog on %s, with the site's config", release.version)
    plan = store.Plan(
        places=[Place(case=case.name, scheduler=release.scheduler, spec=release.spec) for case in cases]
    )
    store.create(folder, plan)
    return {cell.case: cell for cell in matrix.run(plan, [_at(site, case) for case in cases], folder, jobs)}


def _at(site: Site, case: Case) -> Case:
    layout = site.under(case.definition.pool)
    return load.made(case.path, load.content(case) | {"pool": layout.model_dump(mode="json")})


def _has(case: Case, release: Release, cells: dict[str, Cell]) -> bool:
    """The site's config can get in a trigger's way, so a miss does not overrule what the case knows."""
    known = case.definition
    hit = case.name in cells and cells[case.name].verdict == Verdict.REPRODUCED
    return hit or (known.applies_to(release.version) and known.expected(release.version) == "reproduced")


def _bug(case: Case, findings: Findings, in_old: bool, in_new: bool, cell: Cell | None) -> Bug | None:
    known, version = case.definition, findings.new.version
    if not in_old and not in_new:
        return None
    if not in_new and known.expected(version) == "either" and known.trials > 1:
        in_new = True  # a miss of a case that hits by chance shows no fix
    exposed = all(map(findings.site.meets, known.preconditions))
    advice = advise(case, version)
    seen = (
        f"{cell.verdict} on {version} with the site's config"
        if cell
        else "by the case's ranges; both are one build"
    )
    return Bug(
        case.name,
        known.title,
        "leaves" if in_old and in_new else "fixes" if in_old else "brings in",
        exposed,
        list(dict.fromkeys(each.says for each in known.preconditions)),
        advice.fix or next(iter(advice.fixed_in), None),
        advice.workaround,
        seen,
        blocking=in_new and not in_old and exposed,
    )

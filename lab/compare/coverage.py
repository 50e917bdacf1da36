"""Counts the scenarios' `covers` against the features that a release lists itself."""

from lab.compare.folder import ComparisonFolder
from lab.compare.results import Covered


def of(folder: ComparisonFolder) -> list[Covered]:
    """Return the coverage of the new release. Only a scenario that came to its observations there counts."""
    plan = folder.plan
    covered = {
        name.lower()
        for scenario in plan.scenarios
        if any(not run.stopped and not run.doubt for run in folder.runs("to", scenario.name))
        for name in scenario.covers
    }
    out_of_reach = {name.lower() for name in plan.out_of_reach} - covered
    found = []
    for kind, names in plan.sides["to"].features.items():
        before = {name.lower() for name in plan.sides["from"].features.get(kind, names)}
        listed = [name for name in names if name.lower() not in out_of_reach]
        untested = [name for name in listed if name.lower() not in covered]
        found.append(
            Covered(
                kind=kind,
                listed=len(listed),
                covered=len(listed) - len(untested),
                untested=untested,
                new_and_untested=[name for name in untested if name.lower() not in before],
                out_of_reach=[name for name in names if name not in listed],
            )
        )
    return found

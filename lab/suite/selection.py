"""Shares out what `--case` and `--tag` select between the catalog's cases and the suite's scenarios."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from lab import schedulers
from lab.case import load
from lab.case.schema import Case
from lab.catalog import catalog, tags
from lab.errors import InputError
from lab.suite import scenarios
from lab.suite.scenarios import Scenario


@dataclass(frozen=True)
class Selection:
    """The cases and the scenarios that a command is to run."""

    cases: Sequence[Case]
    scenarios: Sequence[Scenario]
    named: Sequence[Case]
    """The cases that the user has named, whatever their tags."""


def select(names: Sequence[str], wanted_tags: Sequence[str], only: str | None = None) -> Selection:
    """Return what is named, or else the catalog and the suite, if it has the tags. `only` names one scheduler."""
    in_use = [only] if only else list(schedulers.SCHEDULERS)
    found = [] if names else [each for scheduler in in_use for each in scenarios.with_the_loads(scheduler)]
    of_cases = []
    for name in names:
        own, others = _split(name, in_use)
        found += own
        of_cases += others
    found = list({each.case.path.resolve(): each for each in found}.values())
    for scheduler in in_use:
        scenarios.refuse_namesakes([each for each in found if each.case.definition.scheduler == scheduler])
    named = catalog.named(of_cases)
    cases = named if names else catalog.cases()
    selected = {id(case) for case in tags.select([*cases, *(each.case for each in found)], wanted_tags)}
    return Selection(
        [case for case in cases if id(case) in selected],
        [each for each in found if id(each.case) in selected],
        named,
    )


def _split(name: str, in_use: Sequence[str]) -> tuple[list[Scenario], list[str]]:
    """Return the scenarios that a name stands for, and the names of its cases."""
    if name.lower() in catalog.names() or not name:
        return [], [name]
    if not Path(name).exists():
        shipped = [each for scheduler in in_use for each in scenarios.shipped_as(name, scheduler)]
        return shipped, [] if shipped else [name]
    paths = scenarios.files_at(Path(name))
    if not (own := [path for path in paths if _is_a_scenario(path)]):
        return [], [name]
    return list(map(scenarios.from_file, own)), [str(path) for path in paths if path not in own]


def _is_a_scenario(path: Path) -> bool:
    with suppress(InputError):  # it is read again as a case, which says what is wrong
        definition = load.parse_file(path).definition
        return bool(definition.observe) and not definition.failure
    return False

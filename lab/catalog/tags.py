"""A case's tags, by which commands select cases. Most follow from what the case says already."""

from collections.abc import Sequence

from lab.case.checks import GrowthCheck
from lab.case.schema import Case, Definition
from lab.errors import InputError
from lab.failure.signature import Signature
from lab.text.wording import nearest

_TAGS_OF_KIND = {
    "check": (),
    "hang": ("hang",),
    "memory": ("memory-error",),
    "oom": ("leak",),
    "tool": ("tool", "crash"),
}


def of(case: Definition) -> list[str]:
    """Return a case's tags: its scheduler, its components, what fails and how, and those that it names itself."""
    found = [
        case.scheduler,
        *case.pool.components,
        *(tag for each in case.failure for tag in _of_failure(each)),
    ]
    found += [
        tag for check in case.checks if isinstance(check, GrowthCheck) for tag in (check.growth, "leak")
    ]
    return list(dict.fromkeys([*found, *case.tags, *(["control"] if case.control else [])]))


def _of_failure(signature: Signature) -> list[str]:
    names = filter(None, (signature.daemon, signature.program))
    return [*names, *_TAGS_OF_KIND.get(signature.implied_kind or "", ("crash",))]


def select(cases: Sequence[Case], wanted: Sequence[str]) -> list[Case]:
    """Return the cases that have every wanted tag. One such as `crash,hang` asks for either."""
    tags = [set(of(case.definition)) for case in cases]
    known = sorted(set().union(*tags))
    choices = [{word.strip().lower() for word in each.split(",")} for each in wanted]
    if unknown := set().union(*choices) - set(known):
        word = min(unknown)
        raise InputError(
            f"no case has the tag '{word[:100]}'{nearest(word, known) or '.'} There are {', '.join(known)}"
        )
    selected = [
        case for case, own in zip(cases, tags, strict=True) if all(choice & own for choice in choices)
    ]
    if wanted and not selected:
        raise InputError(
            f"no case has all of these tags: {' and '.join(wanted)}. `--tag A,B` asks for either."
        )
    return selected

"""Finds whether a site uses what a comparison shows to have changed, or what upstream says it has changed.

A site uses a difference in any of three cases. The difference shows in three scenarios or more, and the site names
its attribute, or its column and its tool; a failure in a fifth of all scenarios counts too. Or the site has the
very line or option that shows it. Or it has the command or option with any value, and the difference shows for
every value that the scenario tries, unless that is an everyday command such as `queue`.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache

from lab.case.conditions import brief
from lab.compare.changes import Kind
from lab.compare.results import ComparisonResult, Difference, Example
from lab.site.site import Site
from lab.site.uses import Uses
from lab.suite import scenarios
from lab.suite.scenarios import Scenario
from lab.text import wording
from lab.upstream.notes import Notes

# Nearly every site has a feature that more scenarios than this need, so its name alone says nothing.
_EVERYDAY = 8
_SHORT = 5
_A_REFUSAL = re.compile(r"\(status [1-9]\d*\)$")
_WITHDRAWN = re.compile(
    r"(?i)(?:been|is|are|was|were|be) (?:now )?(?:removed|renamed|replaced|deprecated|retired)|^(?:[\w/]+ - )?"
    r"(?:remove|rename|deprecate|drop|retire)d? |no longer (?:support|used|valid|accept|ha)"
    r"|(?:now defaults|default\b.{0,60}(?:changed|is now))|changed? the default|\breplaces\b|must now"
)
_A_NAME = re.compile(r"\b\w+_\w+|\b[A-Z][a-z]+(?:[A-Z][a-z]*)+\b|(?<![\w-])--[a-z][\w-]+|\b[a-z_]+/[a-z]\w+")
_A_FIX = re.compile(r"(?i)\bfix")
_A_LIST_OF_OPTIONS = re.compile(r"\b\w+Param(?:eter)?s=")
_A_PROGRAM = re.compile(r"condor_\w+|ClassAds?|SlurmDBD")


def to_differences(result: ComparisonResult, run: Sequence[Scenario], uses: Uses) -> dict[str, str]:
    """Return what the site uses and where, for each loss or change that touches it."""
    by_name = {each.case.name: each for each in run}
    found = {}
    for each in result.differences:
        # No site rests on how a mistake is refused.
        if each.kind.blocks and not each.is_a_fix and not _was_refused(each):
            reasons = _reasons(each, by_name, uses, len(result.scenarios))
            if reason := next(reasons, None):
                found[each.id] = reason
    return found


def _was_refused(difference: Difference) -> bool:
    if difference.field == "status":
        return difference.kind is not Kind.BROKEN
    return bool(_A_REFUSAL.search(difference.output_before))


def _reasons(
    difference: Difference, by_name: dict[str, Scenario], uses: Uses, compared: int
) -> Iterator[str]:
    is_general, is_a_failure = difference.is_general, difference.kind in (Kind.CRASH, Kind.BROKEN)
    if not difference.case:
        yield "every site uses the daemons"
    if is_a_failure and is_general and 5 * len(difference.scenarios) >= compared:
        yield f"with the site's config it shows in {wording.counted(len(difference.scenarios), 'scenario')}"
    if is_general and not is_a_failure:
        if where := _where_the_field_is_used(difference, uses):
            yield f"{where} uses {difference.field}"
        return
    for example in difference.examples:
        for phrase in _triggers(difference, example, by_name[example.scenario]):
            if where := uses.of_phrase(phrase):
                yield f"{where} uses `{phrase}`"


def _where_the_field_is_used(difference: Difference, uses: Uses) -> str | None:
    if re.fullmatch(r"[A-Z]\w*[A-Z]\w*", difference.field) and (where := uses.of_attribute(difference.field)):
        return where
    tools = re.findall(r"(?:^|[|;&(]\s*)([a-z]\w+)", difference.command, re.M)[:1]
    return next((uses.of_column(difference.field, tool) for tool in tools if difference.field), None)


def _triggers(difference: Difference, example: Example, scenario: Scenario) -> Iterator[str]:
    """Yield the texts by which a site would use what one example exercises."""
    definition = scenario.case.definition
    features = [each.split()[-1].removesuffix("()") for each in definition.covers]
    rare = [each for each in features if not _is_everyday(each, definition.scheduler)]
    for observation in definition.observe:
        rows = {f"{observation.name}: {brief(value)}": value for value in observation.each}
        if row := rows.get(example.observation):
            if len(row) > _SHORT and any(_has(row, each) for each in features):
                yield row
            # A feature has changed as a whole only if it has for each of its values.
            showing = {each.observation for each in difference.examples if each.scenario == example.scenario}
            for feature in (each for each in rare if _has(row, each)):
                if all(name in showing for name, value in rows.items() if _has(value, feature)):
                    yield feature
            return
    named = [
        each for each in rare if _has(f"{example.observation} {difference.command} {difference.field}", each)
    ]
    # A scenario covers some features in passing, and its name and its title tell which it is about.
    about = f"{scenario.case.name} {definition.title}".lower()
    yield from named or (
        each
        for each in rare
        if all(word in about for word in re.findall("[a-z]{4,}", each.lower()) or [each])
    )


def _has(text: str, feature: str) -> bool:
    return bool(re.search(rf"(?i)(?<![\w-]){re.escape(feature)}(?![\w-])", text))


def _is_everyday(feature: str, scheduler: str) -> bool:
    return _scenarios_with(scheduler)[feature.lower()] > _EVERYDAY


@cache
def _scenarios_with(scheduler: str) -> Counter[str]:
    texts = (path.read_text("utf-8").lower() for path in scenarios.files(scheduler).values())
    return Counter(word for text in texts for word in set(re.findall(r"[\w-]+", text)))


def to_the_notes(notes: Notes, site: Site, uses: Uses) -> list[str]:
    """Return a warning for each of upstream's entries that removes or changes something that the site's files name."""
    found: dict[str, str] = {}
    for entry in notes.entries:
        for whole in filter(_WITHDRAWN.search, re.split(r"(?<=\.) (?=[A-Z])", entry.text)):
            if _A_FIX.search(whole):
                continue
            # What is said of one of a list's options is not said of the list.
            sentence = _A_LIST_OF_OPTIONS.sub("", whole)
            names = [each for each in _A_NAME.findall(sentence) if not _A_PROGRAM.fullmatch(each)]
            for name in [*names, *re.findall(r"\b[A-Z]{4,}\b", sentence)]:
                if where := site.place_of(name) or (name in names and uses.of_phrase(name)):
                    said = f"{where} has {name}, of which upstream says in {wording.one_line(str(entry))}"
                    found.setdefault(entry.ticket or entry.text, said)
    return list(found.values())

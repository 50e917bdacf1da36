"""The result of a comparison: a pure function of its run folder."""

import shlex
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from packaging.version import Version

from lab.compare import base_system, coverage, speed
from lab.compare.accepted import finding_id
from lab.compare.announced import entries_for
from lab.compare.changes import Change, Kind
from lab.compare.folder import SIDES, ComparisonFolder, Plan
from lab.compare.pairs import FAILURES, Pair
from lab.compare.results import ComparisonResult, Difference, Example, Remark
from lab.compare.steadiness import Evidence, Findings, State, never_compared
from lab.errors import Exit
from lab.failure import describe
from lab.failure.signature import same_signature
from lab.output.answer import Answer
from lab.runfolder.observations import Observed
from lab.text import wording

_EXAMPLES, _SHOWN_WHOLE, _MOST_LINES = 30, 5, 12
# A site's policy may well keep many scenarios from running, on both sides alike.
_LEAST_COMPARED, _LEAST_AT_A_SITE, _MOST_UNSTABLE = 0.9, 0.5, 0.1


def decide(folder: ComparisonFolder) -> ComparisonResult:
    """Judge the runs that a folder has."""
    plan = folder.plan
    pairs = {each.name: folder.pairs(each.name) for each in plan.scenarios if not each.not_on}
    findings = Findings(pairs, plan.in_shared_pools)
    differences, unstable, doubts = [], {}, []
    for change_id, found in findings.evidence.items():
        state, change = findings.state(change_id), found[0].changes[0]
        is_listed = state is State.STEADY or (state is State.OPEN and change_id in plan.left_open)
        if is_listed:
            differences.append(_difference(plan, findings, found))
        elif (change.kind is Kind.CRASH and not found[0].is_on_both_sides) or (
            state is State.OPEN and change.kind.blocks
        ):
            doubts.append(
                f"{found[0].scenario}: this was seen, and is neither confirmed nor ruled out: {change.summary}"
            )
        for each in found:
            if not is_listed or each.is_refuted:
                unstable[each.scenario, each.changes[0].observation] = each.changes[0].summary
    figures = []
    for name in plan.loads:
        runs = [folder.runs(side, name) for side in SIDES]
        figures += (measured := speed.figures(*runs))
        differences += [_worsening(plan, name, each) for each in measured if each.is_worse]
        if not speed.is_settled(measured):
            reasons = filter(None, map(speed.why_unusable, [*runs[1], *runs[0]]))
            doubts.append(f"{name} was not measured: {next(reasons, 'it ran too few times')}")
    of_upstream = _add_upstreams_entries(folder, differences)
    differences.sort(key=_rank)
    not_compared = list(_not_compared(plan, pairs))
    left_out = {remark.scenario for remark in not_compared if not remark.observation}
    scenarios = [name for name in pairs if name not in left_out]
    compared = sum(
        len(set().union(*(pair.compared for pair in pairs[name])) - {FAILURES}) for name in scenarios
    )
    doubts += _doubts(plan, pairs, scenarios, len(unstable) > _MOST_UNSTABLE * compared)
    status = (
        Exit.UNEXPECTED
        if any(each.blocks for each in differences)
        else Exit.INCONCLUSIVE
        if doubts
        else Exit.EXPECTED
    )
    return ComparisonResult(
        status=status,
        headline=_headline(
            status, differences, len(left_out & {each.name for each in plan.scenarios if each.is_required})
        ),
        old=plan.sides["from"].release,
        new=plan.sides["to"].release,
        site=plan.sides["from"].site,
        new_site=plan.sides["to"].site,
        scenarios=[*scenarios, *plan.loads],
        compared=compared + len(figures),
        loads=figures,
        differences=differences,
        unstable=[
            Remark(scenario=name, observation=part, reason=why)
            for (name, part), why in sorted(unstable.items())
        ],
        not_compared=not_compared,
        doubts=doubts,
        notes=[
            *of_upstream,
            *_of_the_unconfirmed(differences),
            *_of_the_sites(plan),
            *_failing_on_both(pairs),
        ],
        coverage=coverage.of(folder) if plan.is_whole_suite else [],
        seconds=plan.seconds,
        run_dir=folder.path,
    )


def _add_upstreams_entries(folder: ComparisonFolder, differences: Sequence[Difference]) -> list[str]:
    """Give each difference the entry that announces it, and return what a reader should know about those."""
    old, new = (folder.plan.sides[side].release for side in SIDES)
    if not differences or old.version == new.version:
        return []
    if not (notes := folder.notes):
        return [
            f"Upstream's notes were not read. For those, run `batchlab index --scheduler {new.scheduler}`."
        ]
    about = {each.name: " ".join([each.title, *each.covers]) for each in folder.plan.scenarios}
    entries = entries_for(
        [each for each in differences if not each.is_of_the_base], notes, new.scheduler, about
    )
    latest = max(old.version, new.version, key=Version)
    are_whole = Version(notes.newest) >= Version(latest)
    for each in differences:
        each.upstream = entries.get(each.id)
        each.is_unannounced = not each.upstream and not each.is_of_the_base
    announced = (
        f"{sum(bool(each.upstream) for each in differences)} of the differences have a likely entry upstream."
    )
    outdated = f" Its notes end at {notes.newest}, before {latest}; `batchlab index` reads them again."
    return [announced + ("" if are_whole else outdated)]


def _rank(difference: Difference) -> tuple[object, ...]:
    """Order by kind. Within one, what upstream does not announce comes first, and then what most scenarios show."""
    return (
        list(Kind).index(difference.kind),
        difference.is_a_fix,
        bool(difference.upstream),
        -len(difference.scenarios),
        difference.field != "status",
        not difference.field,
        difference.scenarios[0],
        difference.observation,
        difference.summary,
    )


def _difference(plan: Plan, findings: Findings, found: Sequence[Evidence]) -> Difference:
    usual = Counter(each.changes[0].summary for each in found)
    confirmed = list(filter(findings.is_confirmed, found))
    first = max(confirmed or found, key=lambda each: (not each.is_refuted, usual[each.changes[0].summary]))
    showing = [first, *(each for each in found if each is not first and not each.missed)]
    change, pair = first.changes[0], first.pair
    argument = next(each.argument for each in plan.scenarios if each.name == first.scenario)
    examples = [
        Example(scenario=each.scenario, observation=own.observation, before=own.before, after=own.after)
        for each in showing
        for own in each.changes
    ]
    commands = (
        each.command
        for run in (pair.after, pair.before)
        for each in run.outputs
        if each.name == change.observation
    )
    return Difference(
        id=change.id,
        kind=change.kind,
        summary=change.summary,
        scenarios=[each.scenario for each in showing],
        observation=change.observation,
        field=change.field,
        before=change.before,
        after=change.after,
        command=next(commands, ""),
        output_before=_excerpt(pair.before, change, change.before),
        output_after=_excerpt(pair.after, change, change.after),
        examples=examples[:_EXAMPLES],
        accepted=plan.accepted.get(change.id),
        is_of_the_base=base_system.explains(change, *(plan.sides[side].release for side in SIDES)),
        is_confirmed=bool(confirmed),
        again=shlex.join(["batchlab", "compare", *plan.options, "--case", argument, "--no-cache"]),
        case=f"cases/{change.id}.yaml",
    )


def _worsening(plan: Plan, scenario: str, figure: speed.Figure) -> Difference:
    change_id = finding_id(Kind.CHANGED, scenario, figure.load, figure.daemon, figure.measure)
    before, after = figure.spelled(figure.before), figure.spelled(figure.after)
    return Difference(
        id=change_id,
        kind=Kind.CHANGED,
        summary=f"The {figure.measure} of {figure.daemon} was {before} and is {after}",
        scenarios=[scenario],
        observation=figure.load,
        field=f"{figure.measure} of {figure.daemon}",
        before=before,
        after=after,
        command="",
        output_before=f"{figure.daemon}, {figure.measure} in each turn: {figure.before}",
        output_after=f"{figure.daemon}, {figure.measure} in each turn: {figure.after}",
        accepted=plan.accepted.get(change_id),
        again=shlex.join(["batchlab", "compare", *plan.options, "--case", scenario]),
        case="",
    )


def _excerpt(run: Observed, change: Change, own: str | None) -> str:
    """Return what one side printed: all of it if it is short, and otherwise the lines that differ."""
    if change.failure:
        return "\n".join([own, *map(str, change.failure.stack)][:_MOST_LINES]) if own else ""
    output = next((each for each in run.outputs if each.name == change.observation), None)
    if output is None or output.timed_out:
        return own or ""
    lines = Answer.of(output, run.given).lines()
    if len(lines) > _SHOWN_WHOLE and change.field != "status":
        return "\n".join((own or "").splitlines()[:_MOST_LINES])
    status = [f"(status {output.status})"] if output.status or change.field == "status" else []
    return "\n".join([*lines[:_MOST_LINES], *status]) or "(no output)"


def _not_compared(plan: Plan, pairs: Mapping[str, Sequence[Pair]]) -> Iterator[Remark]:
    for each in plan.scenarios:
        reasons = {"": next(iter(each.not_on.values()))} if each.not_on else never_compared(pairs[each.name])
        yield from (Remark(scenario=each.name, observation=name, reason=why) for name, why in reasons.items())


def _doubts(
    plan: Plan, pairs: Mapping[str, Sequence[Pair]], compared: Sequence[str], is_noisy: bool
) -> Iterator[str]:
    if not plan.finished:
        yield "the comparison did not reach its end"
    # Against no site at all, any real one has settings that the lab must make in its own way.
    if (untried := _settings(plan, in_force=False)) and (
        plan.sides["from"].site or not _settings(plan, in_force=True)
    ):
        yield f"the sites differ in {untried}, which the lab's pools cannot take as written"
    required = [each for each in plan.scenarios if each.is_required]
    least = _LEAST_AT_A_SITE if plan.sides["from"].site else _LEAST_COMPARED
    if not (compared or plan.loads) or len(compared) < least * len(required):
        scenarios = wording.counted(len(required or plan.scenarios), "scenario")
        yield f"only {len(compared)} of {scenarios} could be compared"
    if is_noisy:
        yield f"more than {_MOST_UNSTABLE:.0%} of the observations were unstable"
    for each in required:
        if each.not_on.keys() == {"to"}:
            yield f"{each.name} can no longer run: {each.not_on['to']}"
    for name, own in pairs.items():
        for part, why in never_compared(own).items() if own else ():
            if _has_worked_only_before(own[-1], part):
                yield f"{name}: {part or 'it'} worked before, and gave no answer after: {why}"
    elsewhere = [
        *plan.sides["from"].failures,
        *plan.known_failures,
        *(failure for own in pairs.values() for pair in own for failure in pair.after.failures),
    ]
    for failure in plan.sides["to"].failures:
        if not any(same_signature(failure, other) for other in elsewhere):
            elsewhere.append(failure)
            yield f"in a pool of several scenarios {describe.headline(failure)}, and none of them did that alone"


def _has_worked_only_before(pair: Pair, observation: str) -> bool:
    if not observation:
        return not (pair.before.stopped or pair.before.doubt or pair.before.failures)
    return any(each.name == observation and not each.timed_out for each in pair.before.outputs) and any(
        each.name == observation and each.timed_out for each in pair.after.outputs
    )


def _settings(plan: Plan, *, in_force: bool) -> str:
    return ", ".join(name for name, state in plan.changed_settings.items() if state == in_force)


def _of_the_unconfirmed(differences: Sequence[Difference]) -> Iterator[str]:
    if count := sum(not each.is_confirmed for each in differences):
        yield (
            f"{count} of the differences are in what the site does not use, and were not run again. "
            "A few of those may be chance; the command of each settles that."
        )


def _of_the_sites(plan: Plan) -> Iterator[str]:
    if names := _settings(plan, in_force=True):
        yield f"The two sides' pools differed in {names}. A change shows only where a scenario depends on it."
    if (names := _settings(plan, in_force=False)) and not plan.sides["from"].site:
        yield f"The lab's pools cannot take {names} as written."


def _failing_on_both(pairs: Mapping[str, Sequence[Pair]]) -> Iterator[str]:
    for name, own in pairs.items():
        for pair in own[-1:]:
            for failure in pair.after.failures:
                if any(same_signature(failure, other) for other in pair.before.failures):
                    yield f"In {name}, on both sides, {describe.headline(failure)}."


def _headline(status: Exit, differences: Sequence[Difference], left_out: int) -> str:
    counts = Counter("accepted" if each.accepted else each.kind.value for each in differences)
    found = ", ".join(f"{count} {kind}" for kind, count in counts.items())
    if status is Exit.EXPECTED:
        but = f", but {wording.counted(left_out, 'scenario')} could not be compared" if left_out else ""
        return f"NOTHING LOST OR CHANGED: {found}{but}" if found else f"SAME: no difference{but}"
    word = "DIFFERENT" if status is Exit.UNEXPECTED else "INCONCLUSIVE"
    return f"{word}: {found or 'too little was seen'}"

"""Finds what keeps a case from being run, although it fits the schema."""

import re
from collections.abc import Iterator

from lab import schedulers
from lab.case import guests, specs, templates
from lab.case.checks import GrowthCheck, Invariant
from lab.case.conditions import InShell
from lab.case.pool_spec import PoolSpec
from lab.case.schema import Case, Definition
from lab.case.steps import (
    Boot,
    Fault,
    Jump,
    Lose,
    NetworkStep,
    Partition,
    Place,
    Reconfigure,
    Restart,
    Start,
    Stop,
    Submit,
    count,
    ends_of_last_repeat,
    unrolled,
)
from lab.errors import InputError
from lab.failure.signature import Signature
from lab.node.clock import MAX_JUMPED, MAX_JUMPS
from lab.schedulers.layout import links_between
from lab.schedulers.protocol import Scheduler, nodes_of
from lab.text.wording import nearest

MAX_STEPS = 100_000
_KEYS_OF_A_DEATH = ("daemon", "signal", "message", "frames", "after")
_KEYS_OF_KIND = {
    "check": ("check", "message"),
    "tool": ("program", "signal", "frames"),
    "memory": ("daemon", "message", "frames"),
}

Mistakes = Iterator[tuple[Place, str]]


def mistakes(case: Case) -> Mistakes:
    """Yield the place and the problem of each mistake."""
    definition = case.definition
    for index, spec in enumerate(definition.releases):
        if mistake := specs.mistake_in(spec):
            yield ("releases", index), mistake
    try:
        scheduler = schedulers.named(definition.scheduler)
    except InputError as error:
        yield ("scheduler",), str(error)
        return
    if in_pool := list(_in_pool(definition.pool, scheduler)):
        yield from in_pool  # the nodes are not known, so much else would look wrong
        return
    yield from _in_nodes(definition, scheduler)
    yield from guests.mistakes(definition, scheduler)
    yield from _in_users(definition)
    yield from _in_daemons(definition, scheduler)
    yield from _in_checks(definition, scheduler)
    yield from _in_observations(definition)
    yield from _in_failure(definition)
    yield from _too_many_steps(definition)
    yield from _nul_characters(definition)
    submits = [(place, part) for place, part in definition.parts() if isinstance(part, Submit)]
    for index, problem in templates.mistakes(case, [step for _, step in submits]):
        yield (*submits[index][0], "submit"), problem


def _in_pool(pool: PoolSpec, scheduler: Scheduler) -> Mistakes:
    for index, name in enumerate(pool.components):
        if name not in scheduler.components:
            hint, valid = nearest(name, scheduler.components) or ".", ", ".join(scheduler.components)
            yield (
                ("pool", "with", index),
                f"{scheduler.name} has no component '{name[:100]}'{hint} It has {valid}",
            )
    if pool.submit_nodes > 1 and not scheduler.has_access_points:
        yield ("pool", "submit_nodes"), f"{scheduler.name} has one queue, so its pools have one submit node"
    for target, spec in pool.releases.items():
        if problem := specs.why_not_public(spec):
            yield ("pool", "releases", target), problem.replace("--release", "--release-for")
    if problem := why_nothing_is_under_test(pool, scheduler):
        yield ("pool", "releases"), problem


def why_nothing_is_under_test(pool: PoolSpec, scheduler: Scheduler) -> str | None:
    """Return the complaint about a pool in which every node has a release of its own, if this is one."""
    if all(pool.release_of(node) for node in nodes_of(scheduler, pool.layout)):
        return "every node is given another release, so none would run the release under test"
    return None


def _in_users(definition: Definition) -> Mistakes:
    users = [*definition.pool.layout.users, "root"]
    for place, part in definition.parts():
        if isinstance(part, InShell) and part.user not in users:
            known = ", ".join(users)
            yield (
                (*place, "user"),
                f"no user '{part.user[:100]}' in this pool; name one of {known}, or add to pool.users",
            )


def _in_nodes(definition: Definition, scheduler: Scheduler) -> Mistakes:
    nodes = nodes_of(scheduler, definition.pool.layout)
    names = ", ".join(node.name for node in nodes[:6]) + (", ..." if len(nodes) > 6 else "")
    roles = dict.fromkeys(role for node in nodes for role in node.roles)
    valid = {"all", *roles, *(node.name for node in nodes)}
    for place, target in _targets(definition):
        if target not in valid:
            yield (
                place,
                f"no node '{target}' in this pool; name one of {names}, a role ({', '.join(roles)}), or all",
            )
    for place, part in definition.parts():
        if not isinstance(part, Partition) or not all(map(valid.issuperset, part.sides)):
            continue
        if not links_between(nodes, part.sides):
            yield (*place, "partition"), "every side is the same node, so this would cut nothing"


def _targets(definition: Definition) -> Iterator[tuple[Place, str]]:
    for key in ("config", "files", "memory", "releases", "vm"):
        for target in getattr(definition.pool, key):
            yield ("pool", key, target), target
    for target in definition.workaround.config if definition.workaround else ():
        yield ("workaround", "config", target), target
    for place, part in definition.parts():
        key = part.verb() if isinstance(part, Lose | Boot) else "node"
        yield (*place, key), getattr(part, key, "all")
        if isinstance(part, NetworkStep):
            yield from (((*place, part.verb()), target) for side in part.sides for target in side)


def _in_daemons(definition: Definition, scheduler: Scheduler) -> Mistakes:
    daemons, added = scheduler.daemons, _added_daemons(definition, scheduler)
    faults = [(place, part) for place, part in definition.parts() if isinstance(part, Fault)]
    named: list[tuple[Place, str | None]] = [((*place, step.verb()), step.daemon) for place, step in faults]
    named += [
        (("failure", index, "daemon"), wanted.daemon) for index, wanted in enumerate(definition.failure)
    ]
    growths = [(place, part) for place, part in definition.parts() if isinstance(part, GrowthCheck)]
    named += [((*place, "growth"), check.growth) for place, check in growths]
    for place, name in named:
        if name and name not in daemons and name not in added:
            yield place, unknown_daemon(name, scheduler)

    for name in definition.pool.memcheck_names:
        if name not in daemons:
            yield ("pool", "memcheck"), unknown_daemon(name, scheduler)

    nodes = nodes_of(scheduler, definition.pool.layout)
    roles_of = {node.name: set(node.roles) for node in nodes}
    for node in nodes:
        for target in ("all", *node.roles):
            roles_of.setdefault(target, set()).update(node.roles)
    for place, step in faults:
        if not (daemon := daemons.get(step.daemon)):
            continue
        if step.daemon not in added and roles_of.get(step.node, set(daemon.roles)).isdisjoint(daemon.roles):
            yield (*place, "node"), f"no {step.daemon} runs on {step.node}"
        if isinstance(step, Stop | Start | Restart) and daemon.per_job:
            yield (*place, step.verb()), f"a {step.daemon} lives for one job: it can only be killed or paused"


def _added_daemons(definition: Definition, scheduler: Scheduler) -> set[str]:
    """Return the words of the case's config that could name a daemon which the case adds, or its program."""
    texts = [
        *definition.pool.config.values(),
        *(definition.workaround.config.values() if definition.workaround else ()),
    ]
    texts += [part.reconfigure for _, part in definition.parts() if isinstance(part, Reconfigure)]
    texts += [text for files in definition.pool.files.values() for text in files.values()]
    if not any(map(scheduler.adds_daemons, set(texts))):
        return set()
    return {word for text in set(texts) for word in re.findall(r"[\w.-]+", text.lower())}


def unknown_daemon(name: str, scheduler: Scheduler) -> str:
    """Return the complaint about a name that no daemon has, which lists the valid ones."""
    hint, valid = nearest(name, scheduler.daemons) or ".", ", ".join(sorted(scheduler.daemons))
    return f"{scheduler.name} has no daemon '{name}'{hint} Its daemons are {valid}"


def _in_checks(definition: Definition, scheduler: Scheduler) -> Mistakes:
    taken: set[str] = set(Invariant)
    for index, check in enumerate(definition.checks):
        if check.name in taken:
            yield ("checks", index, "name"), "another check or an invariant has this name"
        taken.add(check.name)
        if isinstance(check, GrowthCheck):
            daemon, place = scheduler.daemons.get(check.growth), ("checks", index, "growth")
            if daemon and (daemon.per_job or daemon.follows_parent):
                yield place, f"a {daemon.name} comes and goes, so its growth is not measured"
            if not ends_of_last_repeat(definition.steps):
                yield place, "growth is measured over a `repeat` of two or more passes; add one to the steps"


def _in_observations(definition: Definition) -> Mistakes:
    taken: set[str] = set()
    for index, observation in enumerate(definition.observe):
        if not taken.isdisjoint(names := {observation.name, *observation.commands()}) or re.match(
            r"(the wait of step|step|witness) \d", observation.name
        ):
            yield ("observe", index, "name"), "another observation or a step has this name"
        taken |= names


def _in_signature(definition: Definition, signature: Signature) -> Iterator[tuple[str, str]]:
    """Yield each key that keeps the signature from ever matching, with the reason."""
    kind = signature.implied_kind
    for key in signature.model_dump(exclude_defaults=True):
        if key != "kind" and key not in _KEYS_OF_KIND.get(kind or "", _KEYS_OF_A_DEATH):
            yield key, f"a failure of the kind {kind} has no `{key}`"
    expecting = (each for each in definition.observe if each.expect)
    names = [*(check.name for check in (*definition.checks, *expecting)), *definition.invariants]
    if kind == "check" and not names:
        yield (
            "kind" if signature.kind else "check",
            "the case has neither `checks` nor `invariants` that could fail",
        )
    elif signature.check and signature.check not in names:
        yield "check", f"the case has no check or invariant of this name; it has: {', '.join(names)}"


def _in_failure(definition: Definition) -> Mistakes:
    for index, signature in enumerate(definition.failure):
        for key, problem in _in_signature(definition, signature):
            yield ("failure", index, key), problem
    if definition.affected and not definition.failure:
        yield ("affected",), "a case with affected versions needs a `failure` to look for"


def _too_many_steps(definition: Definition) -> Mistakes:
    problem = f"with its repeats written out, a case may have at most {MAX_STEPS:,} steps"
    if count(definition.steps) > MAX_STEPS:
        yield ("steps",), problem
    else:
        jumps = [step.jump for step in unrolled(definition.steps) if isinstance(step, Jump)]
        if len(jumps) > MAX_JUMPS or sum(jumps) > MAX_JUMPED:
            yield ("steps",), f"a pool's clock can make {MAX_JUMPS} jumps, of ten years in all"
    if definition.workaround and count(definition.workaround.steps or ()) > MAX_STEPS:
        yield ("workaround", "steps"), problem


def _nul_characters(definition: Definition) -> Mistakes:
    """Yield each command, name or variable that has a NUL, which the kernel would take for its end."""
    texts: list[tuple[Place, str]] = [
        ((*place, key), getattr(part, key, ""))
        for place, part in definition.parts()
        for key in ("run", "submit", "log")
    ]
    texts += [(("pool", "environment", name), value) for name, value in definition.pool.environment.items()]
    texts += [
        (("pool", "files", node), path) for node, files in definition.pool.files.items() for path in files
    ]
    for place, text in texts:
        if "\0" in text:
            yield place, "this has a NUL character, which no command, file name or variable can hold"

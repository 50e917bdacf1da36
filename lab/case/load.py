"""Loads a case from its file. Every mistake that can be found without a container is found here."""

import difflib
from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from lab import schedulers
from lab.case import document, specs, templates
from lab.case.pool_spec import PoolSpec
from lab.case.schema import Case, Definition, Precondition, Workaround
from lab.case.steps import STEPS, Fault, Logged, Lose, Place, Restart, Start, Stop, Submit, unrolled
from lab.detect.signature import Signature
from lab.errors import InputError

MAX_STEPS = 100_000
_MODELS: tuple[type[BaseModel], ...] = (
    Definition,
    Workaround,
    Precondition,
    PoolSpec,
    Logged,
    Signature,
    *STEPS,
)
_KEYS = {key for model in _MODELS for key in model.model_fields}


def nearest(word: str, choices: Iterable[str]) -> str:
    """Return a "did you mean" hint for the choice that is closest to the word, or "" if none is close."""
    close = difflib.get_close_matches(word.lower(), [choice for choice in choices if choice != word], n=1)
    return f"; did you mean '{close[0]}'?" if close else ""


def parse_file(path: Path) -> Case:
    """Return the case, checked against the schema alone. This is enough to list it, or to judge a stored run."""
    return _parse(path, _source(path))[0]


def load_validated(path: Path) -> Case:
    """Return the case, checked also to be runnable: its releases, nodes, daemons and templates must be valid."""
    return _checked(path, _source(path))


def from_dict(path: Path, content: Mapping[str, object]) -> Case:
    """Return a case that is not in a file yet, validated as if it lay at `path`."""
    return _checked(path, document.dump(content))


def to_dict(case: Case) -> dict[str, Any]:
    """Return the keys and values of the case's file, to make a variant from."""
    return dict(document.parse(case.path, case.source).data)


def _checked(path: Path, source: bytes) -> Case:
    case, text = _parse(path, source)
    if complaints := [text.complaint(place, problem) for place, problem in _mistakes(case)]:
        raise InputError("\n".join(complaints))
    return case


def _source(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            source = file.read(document.MAX_BYTES + 1)
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from error
    if len(source) > document.MAX_BYTES:
        raise InputError(f"{path}: a case file may be at most 1 MiB")
    return source


def _parse(path: Path, source: bytes) -> tuple[Case, document.Document]:
    text = document.parse(path, source)
    try:
        definition = Definition.model_validate(text.data)
    except ValidationError as invalid:
        # A list whose only item is wrong is also reported as too short.
        errors = [error for error in invalid.errors() if error["type"] != "too_short" or not error["input"]]
        complaints = (text.complaint(_place(error), _problem(error)) for error in errors[:10])
        raise InputError("\n".join(complaints)) from invalid
    return Case(path.stem, path, source, definition), text


def _place(error: ErrorDetails) -> Place:
    return tuple(part for part in error["loc"] if not str(part).startswith(("<", "[")))


def _problem(error: ErrorDetails) -> str:
    match error["type"]:
        case "extra_forbidden":
            return "unknown key" + nearest(str(error["loc"][-1]), _KEYS)
        case "missing":
            return "this key is missing"
        case "no_verb" if isinstance(error["input"], dict) and error["input"]:
            return error["msg"] + nearest(str(next(iter(error["input"]))), _KEYS)
        case "literal_error" if error["loc"] == ("format",):
            return "this batchlab reads case format 1; a later format needs a later batchlab"
        case "model_type" | "dict_type":
            return "expected keys and values here"
    return error["msg"].removeprefix("Value error, ")


def _mistakes(case: Case) -> Iterator[tuple[Place, str]]:
    definition = case.definition
    for index, spec in enumerate(definition.releases):
        if mistake := specs.mistake_in(spec):
            yield ("releases", index), mistake
    try:
        scheduler = schedulers.named(definition.scheduler)
    except InputError as error:
        yield ("scheduler",), str(error)
        return
    nodes = scheduler.nodes(definition.pool.workers)

    def unknown_node(place: Place, target: str) -> Iterator[tuple[Place, str]]:
        if not any(node.matches(target) for node in nodes):
            names = ", ".join(node.name for node in nodes[:6]) + (", ..." if len(nodes) > 6 else "")
            roles = ", ".join(dict.fromkeys(role for node in nodes for role in node.roles))
            yield place, f"no node '{target}' in this pool; name one of {names}, a role ({roles}), or all"

    def unknown_daemon(place: Place, name: str | None) -> Iterator[tuple[Place, str]]:
        if name and name not in scheduler.daemons:
            hint = nearest(name, scheduler.daemons) or "."
            valid = ", ".join(sorted(scheduler.daemons))
            yield place, f"{scheduler.name} has no daemon '{name}'{hint} Its daemons are {valid}"

    for key in ("config", "files", "memory"):
        for target in getattr(definition.pool, key):
            yield from unknown_node(("pool", key, target), target)
    for target in definition.workaround.config if definition.workaround else ():
        yield from unknown_node(("workaround", "config", target), target)
    for index, signature in enumerate(definition.failure):
        yield from unknown_daemon(("failure", index, "daemon"), signature.daemon)
        if signature.kind == "check":
            yield (
                ("failure", index, "kind"),
                "no trial can fail a check; choose from signal, exception, hang, oom and exit",
            )
    if definition.affected and not definition.failure:
        yield ("affected",), "a case with affected versions needs a `failure` to look for"
    if next(islice(unrolled(definition.steps), MAX_STEPS, None), None):
        yield ("steps",), f"with its repeats written out, a case may have at most {MAX_STEPS:,} steps"

    for place, part in definition.parts():
        key = "lose" if isinstance(part, Lose) else "node"
        yield from unknown_node((*place, key), getattr(part, key, "all"))
        if isinstance(part, Fault):
            yield from unknown_daemon((*place, part.verb()), part.daemon)
            daemon = scheduler.daemons.get(part.daemon)
            named = [node for node in nodes if node.matches(part.node)]
            if daemon and named and not any(set(daemon.roles) & set(node.roles) for node in named):
                yield (*place, "node"), f"no {part.daemon} runs on {part.node}"
            if isinstance(part, Stop | Start | Restart) and daemon and daemon.per_job:
                yield (
                    (*place, part.verb()),
                    f"a {part.daemon} lives for one job: it can only be killed or paused",
                )
        if isinstance(part, Submit):
            try:
                templates.job_file(case, part)
            except InputError as error:
                yield (*place, "submit"), str(error)

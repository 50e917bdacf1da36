"""Loads a case from its file. Every mistake that can be found without a container is found here."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Any

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from lab import schedulers, settings
from lab.case import document, hints, log_names, memcheck
from lab.case.mistakes import Mistakes, mistakes, unknown_daemon, why_nothing_is_under_test
from lab.case.schema import Case, Definition
from lab.case.steps import Place
from lab.errors import InputError
from lab.schedulers.protocol import nodes_of

_OPTIONS = Path("options")


def parse_file(path: Path) -> Case:
    """Return the case, checked against the schema alone. This is enough to list it, or to judge a stored run."""
    return _parse(path, document.read(path))[0]


def load_validated(path: Path) -> Case:
    """Return the case, checked also to be runnable: its releases, nodes, daemons, templates and logs must be valid."""
    case, text = _parse(path, document.read(path))
    _refuse(text, mistakes(case))
    _refuse(text, log_names.mistakes(case))
    return case


def from_dict(path: Path, content: Mapping[str, object]) -> Case:
    """Return a case that is not in a file yet, validated as if it lay at `path`.

    The names of its logs are not checked, since it may be a part of a case whose other steps write them.
    """
    case, text = _parse(path, document.dump(content))
    _refuse(text, mistakes(case))
    return case


def parse_dict(path: Path, content: Mapping[str, object]) -> Case:
    """Return a variant of a case that has been validated already."""
    return _parse(path, document.dump(content))[0]


def to_dict(case: Case) -> dict[str, Any]:
    """Return the keys and values of the case's file, to make a variant from."""
    return dict(document.parse(case.path, case.source).data)


def with_pool(case: Case, **keys: object) -> Case:
    """Return the case with these keys of its `pool` set anew. A run folder then has it as it was run."""
    content = to_dict(case)
    return from_dict(case.path, content | {"pool": (content.get("pool") or {}) | keys})


def with_memcheck(case: Case, daemons: bool | Sequence[str]) -> Case:
    """Return the case as --memcheck has it run.

    Unless daemons are named, any that it names itself stay, and those in which it looks for a memory error are added.
    """
    if not daemons:
        return case
    scheduler = schedulers.named(case.definition.scheduler)
    if daemons is True:
        case = case if case.definition.pool.memcheck else with_pool(case, memcheck=True)
        more = [name for name in memcheck.unchecked(case.definition) if name and name in scheduler.daemons]
        names = case.definition.pool.memcheck_names
        return with_pool(case, memcheck=[*names, *dict.fromkeys(more)]) if more else case
    for name in daemons:
        if name.lower() not in scheduler.daemons:
            raise InputError(f"--memcheck-only: {unknown_daemon(name, scheduler)}")
    return with_pool(case, memcheck=list(daemons))


def in_real_time(case: Case) -> Case:
    """Return the case without its fast clock. Whatever else has been changed in it stays."""
    if case.definition.pool.clock == 1:
        return case
    content, pool = to_dict(case), case.definition.pool.model_copy(update={"clock": 1})
    source = document.dump(content | {"pool": content["pool"] | {"clock": 1}})
    return replace(case, source=source, definition=case.definition.model_copy(update={"pool": pool}))


def with_releases(case: Case, releases: Mapping[str, str]) -> Case:
    """Return the case as --release-for has it run. The user may name any build, which a case file may not."""
    definition, scheduler = case.definition, schedulers.named(case.definition.scheduler)
    pool = definition.pool.model_copy(update={"releases": definition.pool.releases | dict(releases)})
    nodes = nodes_of(scheduler, pool.layout)
    for target in releases:
        if not any(node.matches(target) for node in nodes):
            roles = ", ".join(dict.fromkeys(role for node in nodes for role in node.roles))
            raise InputError(
                f"--release-for: no node '{target}' in this pool; name a node, or one of {roles}"
            )
    if problem := why_nothing_is_under_test(pool, scheduler):
        raise InputError(f"--release-for: {problem}")
    return replace(case, definition=definition.model_copy(update={"pool": pool}))


def from_options(scheduler: str, pool: Mapping[str, object], case: Case | None = None) -> Case:
    """Return a case that only has a pool: that of the given case if there is one, with the keys that options set."""
    own: dict[str, Any] = to_dict(case) if case else {"scheduler": schedulers.named(scheduler).name}
    content = {key: own[key] for key in ("scheduler", "releases") if key in own}
    given = {key: value for key, value in pool.items() if value not in (None, [])}
    try:
        return from_dict(_OPTIONS, content | {"title": "", "pool": (own.get("pool") or {}) | given})
    except InputError as error:
        # No file has these keys, so a line's number would mislead.
        raise InputError(re.sub(rf"(?m)^{_OPTIONS}(:\d+)?: ", "", str(error))) from error


def _refuse(text: document.Document, found: Mistakes) -> None:
    if complaints := [text.complaint(place, problem) for place, problem in islice(found, 10)]:
        raise InputError("\n".join(complaints))


def _parse(path: Path, source: bytes) -> tuple[Case, document.Document]:
    text = document.parse(path, source)
    data = text.data
    if isinstance(pool := data.get("pool"), dict) and "like" in pool:
        # A run folder has the whole pool, since the shipped one may change.
        source = document.dump(data := data | {"pool": _like(pool, data.get("scheduler"), text)})
    try:
        definition = Definition.model_validate(data)
    except ValidationError as invalid:
        # A list whose only item is wrong is also reported as too short.
        errors = [error for error in invalid.errors() if error["type"] != "too_short" or not error["input"]]
        complaints = (
            text.complaint(_place(error), hints.problem(error)) for error in (errors or invalid.errors())[:10]
        )
        raise InputError("\n".join(complaints)) from invalid
    return Case(path.stem, path, source, definition), text


def _like(pool: dict[str, Any], scheduler: object, text: document.Document) -> dict[str, Any]:
    """Return one of the suite's pools with a case's own keys on top. Its settings and files come beside the others."""
    shipped = {
        path.stem: path
        for path in settings.FEATURES.glob("*/pools/*.yaml")
        if path.parts[-3] == str(scheduler).lower()
    }
    if not (path := shipped.get(str(pool["like"]).lower())):
        raise InputError(
            text.complaint(
                ("pool", "like"), f"the suite has no such pool; it has {', '.join(sorted(shipped)) or 'none'}"
            )
        )

    def merged(base: Any, own: Any, key: str) -> Any:
        if isinstance(base, dict) and isinstance(own, dict):
            return base | {name: merged(base.get(name), value, key or name) for name, value in own.items()}
        return f"{base}\n{own}" if key == "config" and isinstance(base, str) and isinstance(own, str) else own

    own = {key: value for key, value in pool.items() if key != "like"}
    helpers = {f"/usr/local/bin/{file.name}": file.read_text() for file in sorted(path.parent.glob("bin/*"))}
    base = merged(
        {"files": {"all": helpers}} if helpers else {}, document.parse(path, document.read(path)).data, ""
    )
    return dict(merged(base, own, ""))


def _place(error: ErrorDetails) -> Place:
    return tuple(part for part in error["loc"] if not str(part).startswith(("<", "[")))

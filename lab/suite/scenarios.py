"""Finds scenarios, and says how far each can share a pool."""

import difflib
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath
from typing import Any

from pydantic import TypeAdapter

from lab import schedulers, settings
from lab.case import document, load, templates
from lab.case.conditions import InShell, Logged, Succeeds
from lab.case.observations import Observation, Sharing
from lab.case.schema import Case
from lab.case.steps import Repeat, Run, Sleep, Submit, Wait
from lab.catalog import catalog, tags
from lab.errors import InputError
from lab.node.paths import USER
from lab.suite.loads import with_its_meter
from lab.text.wording import nearest

# A scenario is short, so a wait that has lasted this long is not going to end.
_TIMEOUT, _SETTLE = 30, 1
LOADS = "loads"
_HARMLESS = (Run, Submit, Wait, Sleep, Repeat, Succeeds, Logged, Observation)


@dataclass(frozen=True)
class Scenario:
    """A scenario as it is run: with its job files in it, and under its name in the suite."""

    case: Case
    argument: str
    """What `--case` takes for it."""
    sharing: Sharing

    @property
    def is_a_load(self) -> bool:
        """Return whether it is there to measure what the daemons use."""
        return self.case.name.startswith(f"{LOADS}/")


def files(scheduler: str) -> dict[str, Path]:
    """Return the file of each shipped scenario by its name, which is its area and its own, as in transfer/remaps."""
    return {name: path for name, path in _with_loads(scheduler).items() if path.parent.name != LOADS}


def _with_loads(scheduler: str) -> dict[str, Path]:
    found = (settings.FEATURES / scheduler).glob("*/*.yaml")
    return dict(
        sorted((f"{path.parent.name}/{path.stem}", path) for path in found if path.parent.name != "pools")
    )


def chosen(scheduler: str | None, names: Sequence[str], wanted_tags: Sequence[str]) -> list[Scenario]:
    """Return the named scenarios, or else the whole suite, if they have the tags. They are all for one scheduler."""
    default = schedulers.named(scheduler or "htcondor").name
    found = (
        [each for name in names for each in _named(name, default)]
        if names
        else _shipped(default, list(files(default)))
    )
    found = list({each.case.path.resolve(): each for each in found}.values())
    refuse_namesakes(found)
    if scheduler and (own := [each for each in found if each.case.definition.scheduler == default]):
        found = own
    if (
        len(
            kinds := {each.case.definition.scheduler for each in found}
            | {default for _ in [scheduler] if scheduler}
        )
        > 1
    ):
        raise InputError(
            f"one comparison is for one scheduler, and this has {' and '.join(sorted(kinds))}; see --scheduler"
        )
    selected = tags.select([each.case for each in found], wanted_tags)
    return [each for each in found if each.case in selected]


def refuse_namesakes(found: Sequence[Scenario]) -> None:
    """Raise InputError if two of these scenarios have one name."""
    for name, count in Counter(each.case.name for each in found).items():
        if count > 1:
            raise InputError(f"{count} different scenarios are named {name}; rename one of the files")


def with_the_loads(scheduler: str) -> list[Scenario]:
    """Return the whole suite, and the loads."""
    return _shipped(scheduler, list(_with_loads(scheduler)))


def shipped_as(name: str, scheduler: str) -> list[Scenario]:
    """Return the shipped scenario of this name, or those of this area."""
    wanted = name.lower().removeprefix(f"{scheduler}/").rstrip("/")
    return _shipped(scheduler, [each for each in _with_loads(scheduler) if wanted in _ways_to_name(each)])


def files_at(path: Path) -> list[Path]:
    """Return a file, or those in a folder that may be scenarios."""
    return [each for each in catalog.files_in(path) if not _is_a_side_file(each)] if path.is_dir() else [path]


def _named(name: str, scheduler: str) -> list[Scenario]:
    if matches := shipped_as(name, scheduler):
        return matches
    if Path(name).exists():
        return list(map(from_file, files_at(Path(name))))
    shipped, wanted = files(scheduler), name.lower().removeprefix(f"{scheduler}/").rstrip("/")
    for other in schedulers.SCHEDULERS.keys() - {scheduler}:
        if any(wanted.removeprefix(f"{other}/") in (each, *each.split("/")) for each in files(other)):
            raise InputError(f"{name} is one of the scenarios for {other}; add --scheduler {other}")
    close = nearest(wanted, shipped) or "".join(
        f"; did you mean {each}?" for each in difflib.get_close_matches(wanted, shipped, 1, 0.3)
    )
    raise InputError(
        f"there is no scenario, area or file '{name[:100]}'{close or '.'} "
        f"The suite is in {settings.FEATURES / scheduler}"
    )


def _ways_to_name(name: str) -> tuple[str, ...]:
    area, own = name.split("/")
    return (name, area) if area == LOADS else (name, area, own)


def _is_a_side_file(path: Path) -> bool:
    return path.parent.name == "pools" or path.name in ("out-of-reach.yaml", "accepted.yaml")


def _shipped(scheduler: str, names: Sequence[str]) -> list[Scenario]:
    paths = _with_loads(scheduler)
    return [prepared(load.load_validated(paths[name]), name, name) for name in names]


def from_file(path: Path) -> Scenario:
    """Return the scenario in a file, or raise InputError if nothing could be compared by it."""
    case = load.load_validated(path)
    if not case.definition.observe:
        raise InputError(
            f"{path} has no `observe`, so there is nothing to compare; `batchlab matrix` runs a case"
        )
    if not case.definition.witness:
        raise InputError(f"{path} needs a witness, or two sides on which nothing happens would seem the same")
    is_shipped = path.resolve().parent.parent == settings.FEATURES.resolve() / case.definition.scheduler
    name = f"{path.resolve().parent.name}/{path.stem}" if is_shipped else path.stem
    return prepared(case, name, name if is_shipped else str(path))


def prepared(case: Case, name: str, argument: str) -> Scenario:
    """Return a case as the suite runs it. Its area is one of its tags."""

    def written(part: Any) -> dict[str, Any]:
        content: dict[str, Any] = part.model_dump(mode="json", exclude_unset=True)
        if isinstance(part, Submit):
            content.pop("vars", None)
            content["submit"], content["text"] = templates.job_file(case, part)
        if isinstance(part, Repeat):
            content["steps"] = list(map(written, part.steps))
        if isinstance(part, Wait):
            content["wait"] = written(part.wait)
        return (
            {**content, "timeout": content.get("timeout", _TIMEOUT)}
            if isinstance(part, InShell | Logged)
            else content
        )

    definition = case.definition
    content = {"settle": _SETTLE} | load.to_dict(case)
    content |= {key: list(map(written, getattr(definition, key))) for key in ("steps", "witness", "observe")}
    content["tags"] = list(dict.fromkeys([*definition.tags, *name.split("/")[:-1]]))
    own = replace(load.parse_dict(case.path, content), name=name)
    scenario = Scenario(own, argument, _sharing(own))
    return replace(scenario, case=with_its_meter(own)) if scenario.is_a_load else scenario


def _sharing(case: Case) -> Sharing:
    """Return what a scenario says, unless a shared pool cannot run it. By default only root needs its own."""
    definition, pool = case.definition, case.definition.pool
    parts = [part for _, part in definition.parts()]
    own_logs = schedulers.named(definition.scheduler).logs
    reads_a_daemons_log = any(
        isinstance(part, Logged)
        and (part.node != "all" or _is_a_daemons_log(part.log, own_logs, definition.scheduler))
        for part in parts
    )
    names_alice = USER in pool.model_dump_json(include={"config", "files", "environment"})
    needs_a_trial = definition.invariants or definition.failure or pool.memcheck or pool.releases
    if (
        needs_a_trial
        or names_alice
        or reads_a_daemons_log
        or not all(isinstance(part, _HARMLESS) for part in parts)
    ):
        return "none"
    is_an_admin = any(isinstance(part, InShell) and part.user == "root" for part in parts)
    return definition.sharing or ("none" if is_an_admin else "busy")


def _is_a_daemons_log(name: str, patterns: Sequence[str], scheduler: str) -> bool:
    logs = (daemon.log for daemon in schedulers.named(scheduler).daemons.values())
    return (
        bool(re.search(r"[*?\[]|^syslog$|Log\b", name))
        or name in logs
        or ("/" in name and any(PurePosixPath(each).match(name) for each in patterns))
    )


def out_of_reach(scheduler: str) -> dict[str, str]:
    """Return the reason for each feature that cannot work in the lab's pools."""
    path = settings.FEATURES / scheduler / "out-of-reach.yaml"
    by_reason = TypeAdapter(dict[str, list[str]]).validate_python(
        document.parse(path, document.read(path)).data
    )
    return {name: reason for reason, names in by_reason.items() for name in names}


def listing_features(scheduler: str) -> Scenario:
    """Return the scenario in which a release lists its features."""
    script = schedulers.named(scheduler).suite_profile().features.read_text()
    content = {
        "title": "The release lists its features",
        "scheduler": scheduler,
        "witness": {"run": "true"},
        "observe": {"name": "features", "run": script, "timeout": 120},
    }
    return prepared(load.from_dict(Path("features.yaml"), content), "features", "")

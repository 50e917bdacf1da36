"""Draws the rounds of a hunt from a scheduler's grammar. A round depends on the seed and its number alone."""

import random
import re
from copy import deepcopy
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import yaml
from pydantic import BaseModel

from lab import settings

Content = dict[str, Any]
"""The keys and values of a case file or of a part of one, as YAML gives them. The case loader checks them."""
Choices = dict[str, list[Content]]

_PLACEHOLDER = re.compile(r"<(maybe )?(\w+)>")
_JOB_SHARE, _VARIANT_SHARE, _KIND_SHARE = 0.35, 0.25, 0.6
_USUAL_WEIGHT, _RARE_WEIGHT = 6, 1
_OPENING_JOBS = 4
_STEP_SECONDS, _SETTLE_SECONDS = 20, 8


class Started(BaseModel):
    """The log line which shows that a job ran. The expression's group is the job's id."""

    log: str
    matches: re.Pattern[str]


class Grammar(BaseModel, extra="forbid", coerce_numbers_to_str=True):
    """What a hunt may do to one scheduler's pool."""

    length: tuple[int, int]
    """The least and the most operations in a round."""
    job_id: re.Pattern[str]
    """Finds a submitted job's id in what the tool printed."""
    started: Started
    pool: Content
    """The pool of every round."""
    values: dict[str, list[str]]
    """Lists from values.yaml. Anywhere, `<name>` draws a value, and `<maybe name>` does so half the time."""
    config_variants: Choices
    """Additions to the pool. Each group is drawn for a quarter of the rounds."""
    opening: list[Content] = []
    """The first steps of every round."""
    jobs: Choices
    """Steps by kind, as `actions` are. A round leaves some kinds out, so that the rest meet more often."""
    actions: Choices
    rare: list[str]
    """The kinds that are drawn less often."""
    pauses: float
    """How often one of `between` comes between two operations."""
    between: list[Content]


@dataclass(frozen=True)
class Round:
    """One generated case."""

    content: Content
    kinds: list[str | None]
    """The kind of operation of each step. It is None for a step that is only part of one, and for a pause."""


@cache
def of(scheduler: str, components: tuple[str, ...] = ()) -> Grammar:
    """Read a scheduler's grammar, with what each of these components adds to it."""
    folder = settings.PACKAGE / "schedulers" / scheduler
    rules, values = (yaml.safe_load((folder / name).read_bytes()) for name in ("grammar.yaml", "values.yaml"))
    rules["values"] = values
    for path in filter(Path.exists, (folder / f"grammar-{name}.yaml" for name in components)):
        additions = yaml.safe_load(path.read_bytes())
        for key, more in additions.items():
            rules[key] = rules.get(key, []) + more if isinstance(more, list) else rules[key] | more
    if components:
        rules["pool"]["with"] = list(components)
    return Grammar.model_validate(rules)


def draw(scheduler: str, seed: int, number: int, components: tuple[str, ...] = ()) -> Round:
    """Generate one round."""
    grammar, chance = of(scheduler, components), random.Random(f"{scheduler} {seed} {number}")

    def weighted_kinds(choices: Choices) -> list[str]:
        """Leave some kinds out, so that those that remain meet each other more often."""
        kinds = [kind for kind in choices if chance.random() < _KIND_SHARE] or list(choices)
        return [
            kind for kind in kinds for _ in range(_RARE_WEIGHT if kind in grammar.rare else _USUAL_WEIGHT)
        ]

    pool = deepcopy(grammar.pool)
    for variants in grammar.config_variants.values():
        if chance.random() < _VARIANT_SHARE:
            _merge(pool, _filled(chance.choice(variants), grammar.values, chance))
    jobs, actions = weighted_kinds(grammar.jobs), weighted_kinds(grammar.actions)
    steps = [_lenient(step) for step in _filled(grammar.opening, grammar.values, chance)]
    kinds: list[str | None] = [None] * len(steps)
    for serial in range(chance.randint(*grammar.length)):
        is_job = serial < _OPENING_JOBS or chance.random() < _JOB_SHARE
        kind = chance.choice(jobs if is_job else actions)
        choices = (grammar.jobs if is_job else grammar.actions)[kind]
        step = _filled(chance.choice(choices), grammar.values | {"serial": [str(serial)]}, chance)
        if "lose" in step and step in steps:  # it is gone already
            continue
        parts = [_lenient(part) for part in step.get("steps", [step])]
        pause = _lenient(dict(chance.choice(grammar.between)))
        if chance.random() < grammar.pauses:
            parts.append(pause)
        steps += parts
        kinds += [kind, *[None] * (len(parts) - 1)]
    title = f"Round {number} of a hunt with seed {seed}"
    content = {
        "title": title,
        "scheduler": scheduler,
        "pool": pool,
        "steps": steps,
        "invariants": "all",
        "settle": _SETTLE_SECONDS,
    }
    return Round(content, kinds)


def _lenient(step: Content) -> Content:
    if step.keys() & {"sleep", "lose", "partition", "heal"}:
        return step
    return step | {"timeout": _STEP_SECONDS, "may_fail": True}


def _filled(value: Any, values: dict[str, list[str]], chance: random.Random) -> Any:
    """Replace each `<name>` by one of that name's values, and each `<maybe name>` half the time."""

    def drawn(found: re.Match[str]) -> str:
        left_out = found[1] and chance.random() < 0.5
        return "" if left_out else str(_filled(chance.choice(values[found[2]]), values, chance))

    match value:
        case str():
            return _PLACEHOLDER.sub(drawn, value).strip(" ")
        case list():
            return [filled for item in value if (filled := _filled(item, values, chance)) != ""]
        case dict():
            return {key: _filled(item, values, chance) for key, item in value.items()}
    return value


def _merge(into: Content, more: Content) -> None:
    """Add a variant to a pool: text of several lines is appended, and any other value replaces the old one."""
    for key, value in more.items():
        if isinstance(value, dict):
            _merge(into.setdefault(key, {}), value)
        else:
            into[key] = into.get(key, "") + value if "\n" in value else value

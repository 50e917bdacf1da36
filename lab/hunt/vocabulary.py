"""Rounds of a hunt, drawn from a scheduler's vocabulary. A round depends on the seed and its number alone."""

import random
import re
from copy import deepcopy
from dataclasses import dataclass
from functools import cache
from typing import Any

import yaml
from pydantic import BaseModel

from lab import settings

Content = dict[str, Any]
Choices = dict[str, list[Content]]

_WORD = re.compile(r"<(maybe )?(\w+)>")
# These are slow, or leave the pool less able to run jobs.
_RARE = ("reconfigure", "restart", "fast shutdown", "pause", "lose a node", "interactive", "clear")
_JOB_SHARE, _SURROUNDING_SHARE, _KIND_SHARE = 0.35, 0.25, 0.6
_STEP_SECONDS, _SETTLE = 20, 8


class Started(BaseModel):
    log: str
    matches: re.Pattern[str]


class Vocabulary(BaseModel, extra="forbid", coerce_numbers_to_str=True):
    length: tuple[int, int]
    job_id: re.Pattern[str]
    started: Started
    pool: Content
    words: dict[str, list[str]]
    surroundings: Choices
    opening: list[Content] = []
    jobs: Choices
    actions: Choices
    pauses: float
    between: list[Content]


@dataclass(frozen=True)
class Round:
    content: Content
    """A case file's keys and values."""
    kinds: list[str | None]
    """Of each step, with repeats written out. None for a step that is only part of an operation, or a pause."""


@cache
def of(scheduler: str) -> Vocabulary:
    folder = settings.PACKAGE / "schedulers" / scheduler
    rest, words = (yaml.safe_load((folder / name).read_bytes()) for name in ("vocabulary.yaml", "words.yaml"))
    return Vocabulary.model_validate(rest | {"words": words})


def draw(scheduler: str, seed: int, number: int) -> Round:
    vocabulary, chance = of(scheduler), random.Random(f"{scheduler} {seed} {number}")

    def some(choices: Choices) -> list[str]:
        """A round leaves kinds out, so that those that remain meet each other more often."""
        kinds = [kind for kind in choices if chance.random() < _KIND_SHARE] or list(choices)
        return [kind for kind in kinds for _ in range(1 if kind in _RARE else 6)]

    pool = deepcopy(vocabulary.pool)
    for choices in vocabulary.surroundings.values():
        if chance.random() < _SURROUNDING_SHARE:
            _merge(pool, _filled(chance.choice(choices), vocabulary.words, chance))
    jobs, actions = some(vocabulary.jobs), some(vocabulary.actions)
    steps = [_lenient(step) for step in _filled(vocabulary.opening, vocabulary.words, chance)]
    kinds: list[str | None] = [None] * len(steps)
    for serial in range(chance.randint(*vocabulary.length)):
        is_job = serial < 4 or chance.random() < _JOB_SHARE
        kind = chance.choice(jobs if is_job else actions)
        choices = (vocabulary.jobs if is_job else vocabulary.actions)[kind]
        step = _filled(chance.choice(choices), vocabulary.words | {"serial": [str(serial)]}, chance)
        if "lose" in step and step in steps:  # it is gone already
            continue
        parts = [_lenient(part) for part in step.get("steps", [step])]
        parts += [_lenient(dict(chance.choice(vocabulary.between)))] * (chance.random() < vocabulary.pauses)
        steps += parts
        kinds += [kind, *[None] * (len(parts) - 1)]
    title = f"Round {number} of a hunt with seed {seed}"
    return Round(
        {"title": title, "scheduler": scheduler, "pool": pool, "steps": steps, "settle": _SETTLE}, kinds
    )


def _lenient(step: Content) -> Content:
    if "sleep" in step or "lose" in step:
        return step
    return step | {"timeout": _STEP_SECONDS, "may_fail": True}


def _filled(value: Any, words: dict[str, list[str]], chance: random.Random) -> Any:
    def word(found: re.Match[str]) -> str:
        left_out = found[1] and chance.random() < 0.5
        return "" if left_out else str(_filled(chance.choice(words[found[2]]), words, chance))

    match value:
        case str():
            return _WORD.sub(word, value).strip(" ")
        case list():
            return [filled for item in value if (filled := _filled(item, words, chance)) != ""]
        case dict():
            return {key: _filled(item, words, chance) for key, item in value.items()}
    return value


def _merge(into: Content, more: Content) -> None:
    for key, value in more.items():
        if isinstance(value, dict):
            _merge(into.setdefault(key, {}), value)
        else:
            into[key] = into.get(key, "") + value if "\n" in value else value

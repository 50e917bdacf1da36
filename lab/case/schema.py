"""A case: a pool, steps, witnesses, and the failure to look for. docs/cases.md describes each key."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field

from lab.case import specs
from lab.case.model import Model, Name, OneOrMore, Seconds
from lab.case.pool_spec import PoolSpec
from lab.case.steps import Condition, Place, Step, Wait, located
from lab.case.verdict import Expected
from lab.case.versions import Ranges, within
from lab.detect.failure import Failure
from lab.detect.signature import Match, Signature
from lab.errors import InputError

Steps = Annotated[tuple[Step, ...], OneOrMore]
Conditions = Annotated[tuple[Condition, ...], OneOrMore]
Texts = Annotated[tuple[str, ...], OneOrMore]


def is_public(spec: str) -> bool:
    """Return whether a case can get its release by this spec, which then never means a path or an image."""
    return specs.why_not_public(spec) is None


class Workaround(Model):
    summary: str
    config: dict[Name, str] = Field(default_factory=dict)
    steps: Steps | None = None
    witness: Conditions = Field(min_length=1)
    settle: Seconds | None = None


class Precondition(Model):
    """What a site's config must say for the bug to strike there."""

    says: str
    setting: str
    matches: re.Pattern[str] = re.compile("")


class Definition(Model):
    format: Literal[1] = 1
    title: str
    description: str = ""
    scheduler: Name
    control: bool = False
    references: Texts = ()
    affected: Ranges = ()
    unknown: Ranges = ()
    requires: Ranges = ()
    fixed_in: Texts = ()
    tested_on: dict[str, Literal["reproduced", "clean"]] = Field(default_factory=dict)
    preconditions: Annotated[tuple[Precondition, ...], OneOrMore] = ()
    releases: Texts = ()
    trials: int = Field(default=1, ge=1, le=1000)
    pool: PoolSpec = Field(default_factory=PoolSpec)
    steps: Steps = ()
    witness: Conditions = ()
    settle: Seconds = 5
    failure: Annotated[tuple[Signature, ...], OneOrMore] = ()
    crash_loop: int = Field(default=1, ge=1, le=100)
    workaround: Workaround | None = None

    def applies_to(self, version: str) -> bool:
        return not self.requires or within(version, self.requires)

    def expected(self, version: str) -> Expected:
        if within(version, self.affected):
            return Expected.REPRODUCED
        return Expected.EITHER if within(version, self.unknown) else Expected.CLEAN

    def match(self, death: Failure) -> Match:
        return max((signature.match(death) for signature in self.failure), default=Match.NO)

    def parts(self) -> Iterator[tuple[Place, Step | Condition]]:
        """Every step and condition, with its place in the file."""
        variants: list[tuple[Place, Definition | Workaround]] = [((), self)]
        variants += [(("workaround",), self.workaround)] if self.workaround else []
        for root, variant in variants:
            for place, step in located(variant.steps or (), (*root, "steps")):
                yield ((*place, "wait"), step.wait) if isinstance(step, Wait) else (place, step)
            for index, condition in enumerate(variant.witness):
                yield (*root, "witness", index), condition


@dataclass(frozen=True)
class Case:
    name: str
    path: Path
    source: bytes
    definition: Definition
    is_workaround: bool = False

    def with_workaround(self) -> "Case":
        plain, change = self.definition, self.definition.workaround
        if change is None:
            raise InputError(f"the case {self.name} has no workaround")
        config = dict(plain.pool.config)
        for target, text in change.config.items():
            config[target] = f"{config.get(target, '')}\n{text}"
        changes = {
            "pool": plain.pool.model_copy(update={"config": config}),
            "steps": plain.steps if change.steps is None else change.steps,
            "witness": change.witness,
            "settle": plain.settle if change.settle is None else change.settle,
            "affected": (),
            "unknown": (),
        }
        return replace(self, definition=plain.model_copy(update=changes), is_workaround=True)

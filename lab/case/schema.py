"""Defines a case: a pool, steps, witnesses, and the failure to look for. docs/cases.md describes each key."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field

from lab import settings
from lab.case import specs
from lab.case.checks import AnyCheck, Check, Invariants
from lab.case.conditions import Condition
from lab.case.model import Model, Name, OneOrMore, Ranges, Seconds, within
from lab.case.observations import Observation, Sharing
from lab.case.pool_spec import PoolSpec
from lab.case.steps import Jump, Place, Step, Wait, located
from lab.case.verdict import Expected
from lab.errors import InputError
from lab.failure.failure import Failure
from lab.failure.signature import Match, Signature
from lab.schedulers.site_setup import NO_SITE, SiteSetup
from lab.schedulers.suite import FIRST_JOB_ID
from lab.text import patterns

Steps = Annotated[tuple[Step, ...], OneOrMore]
Conditions = Annotated[tuple[Condition, ...], OneOrMore]
Checks = Annotated[tuple[Check, ...], OneOrMore]
Texts = Annotated[tuple[str, ...], OneOrMore]


def is_public(spec: str) -> bool:
    """Return whether a case can get its release by this spec, which then never means a path or an image."""
    return specs.why_not_public(spec) is None


class Workaround(Model):
    """A workaround is a variant of the case that should be clean on an affected release."""

    summary: str
    config: dict[Name, str] = Field(default_factory=dict)
    steps: Steps | None = None
    witness: Conditions = Field(min_length=1)
    settle: Seconds | None = None


class Precondition(Model):
    """A precondition is what a site's config must say for the bug to strike there."""

    says: str
    setting: str
    matches: patterns.Pattern = re.compile("")


class Definition(Model):
    """A definition holds the keys of a case file."""

    format: Literal[1] = 1
    title: str
    description: str = ""
    scheduler: Name
    control: bool = False
    variant_of: Name | None = None
    tags: Annotated[tuple[Annotated[Name, Field(pattern=r"^[\w.+-]{1,40}$")], ...], OneOrMore] = ()
    """These come beside the tags that `lab.catalog.tags` derives."""
    references: Texts = ()
    affected: Ranges = ()
    unknown: Ranges = ()
    requires: Ranges = ()
    requires_cpu: Annotated[tuple[Literal["x86_64", "aarch64", "ppc64le"], ...], OneOrMore] = ()
    fixed_in: Texts = ()
    tested_on: dict[str, Literal["reproduced", "clean"]] = Field(default_factory=dict)
    preconditions: Annotated[tuple[Precondition, ...], OneOrMore] = ()
    only_when: str = ""
    """The rare command or event that the bug needs."""
    releases: Texts = ()
    """These are checked when the case is to be run, so that a stored run opens whatever it names."""
    trials: int = Field(default=1, ge=1, le=1000)
    pool: PoolSpec = Field(default_factory=PoolSpec)
    steps: Steps = ()
    witness: Conditions = ()
    checks: Checks = ()
    observe: Annotated[tuple[Observation, ...], OneOrMore] = ()
    covers: Texts = ()
    """The submit commands, options, settings and tools that a scenario exercises."""
    sharing: Sharing | None = None
    """Whether a scenario can run in a `busy` pool, in an `idle` one that others have used, or only in its own."""
    invariants: Invariants = ()
    settle: Seconds = 5
    failure: Annotated[tuple[Signature, ...], OneOrMore] = ()
    crash_loop: int = Field(default=1, ge=1, le=100)
    workaround: Workaround | None = None

    @property
    def is_a_bug_of_its_own(self) -> bool:
        """Return whether it is neither a control nor a variant of another case."""
        return not (self.control or self.variant_of)

    @property
    def pool_to_start(self) -> PoolSpec:
        """Return the case's pool, with a clock that may jump if a step has it do so, and ids that can be masked."""
        has_jump = any(isinstance(part, Jump) for _, part in self.parts())
        first_id = self.pool.first_job_id or (FIRST_JOB_ID if self.observe else None)
        return self.pool.model_copy(update={"jumps": self.pool.jumps or has_jump, "first_job_id": first_id})

    def applies_to(self, version: str) -> bool:
        """Return whether the case can run on this version at all."""
        return not self.requires or within(version, self.requires)

    def runs_on(self, cpu: str) -> bool:
        """Return whether the bug can show on this kind of CPU."""
        return not self.requires_cpu or cpu in self.requires_cpu

    def expected(self, version: str) -> Expected:
        """Return the verdict that the case's version ranges predict for this version."""
        if within(version, self.affected):
            return Expected.REPRODUCED
        return Expected.EITHER if within(version, self.unknown) else Expected.CLEAN

    def match(self, failure: Failure) -> Match:
        """Return how well a failure matches the best of the case's signatures."""
        return max((signature.match(failure) for signature in self.failure), default=Match.NO)

    def parts(self) -> Iterator[tuple[Place, Step | Condition | AnyCheck | Observation]]:
        """Yield every step, condition, check and observation, with its place in the file."""
        for index, check in enumerate(self.checks):
            yield ("checks", index), check
        for index, observation in enumerate(self.observe):
            yield ("observe", index), observation
        variants: list[tuple[Place, Definition | Workaround]] = [((), self)]
        if self.workaround:
            variants.append((("workaround",), self.workaround))
        for root, variant in variants:
            for place, step in located(variant.steps or (), (*root, "steps")):
                yield ((*place, "wait"), step.wait) if isinstance(step, Wait) else (place, step)
            for index, condition in enumerate(variant.witness):
                yield (*root, "witness", index), condition


@dataclass(frozen=True)
class Case:
    """A case is a definition, together with the file that it came from."""

    name: str
    path: Path
    source: bytes
    definition: Definition
    is_workaround: bool = False
    job_files: Mapping[str, tuple[str, str]] = field(default_factory=dict, compare=False)
    """On a cluster's worker, the name and the text of each step's job file."""
    site: SiteSetup = NO_SITE
    """The site whose config its pool has. It is no part of the case's file."""

    @property
    def is_shipped(self) -> bool:
        """Return whether it comes with batchlab, and is not a site's own."""
        return self.path.resolve().is_relative_to(settings.CASES.resolve())

    def with_workaround(self) -> "Case":
        """Return the variant that has the workaround applied, and is expected to be clean on every version."""
        original, workaround = self.definition, self.definition.workaround
        if workaround is None:
            raise InputError(f"the case {self.name} has no workaround")
        config = dict(original.pool.config)
        for target, text in workaround.config.items():
            config[target] = f"{config.get(target, '')}\n{text}"
        changes = {
            "pool": original.pool.model_copy(update={"config": config}),
            "steps": original.steps if workaround.steps is None else workaround.steps,
            "witness": workaround.witness,
            "settle": original.settle if workaround.settle is None else workaround.settle,
            "affected": (),
            "unknown": (),
        }
        return replace(self, definition=original.model_copy(update=changes), is_workaround=True)

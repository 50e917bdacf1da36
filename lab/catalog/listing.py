"""Describes cases as `cases --json` prints them."""

from typing import Any, Self

from pydantic import BaseModel, Field

from lab.case.schema import Case
from lab.catalog import tags


class CaseEntry(BaseModel):
    """An entry holds the descriptive keys of one case."""

    name: str
    title: str
    description: str
    scheduler: str
    control: bool
    tags: list[str]
    references: list[str]
    affected: list[str]
    unknown: list[str]
    requires: list[str]
    fixed_in: list[str]
    tested_on: dict[str, str]
    releases: list[str]
    trials: int
    workaround: str | None
    definition: dict[str, Any] | None = Field(default=None, exclude_if=lambda definition: definition is None)

    @classmethod
    def of(cls, case: Case, *, whole: bool = False) -> Self:
        """Describe a case, with its `whole` definition if that is wanted."""
        definition = case.definition.model_dump(mode="json")
        workaround = case.definition.workaround
        added = {
            "name": case.name,
            "tags": tags.of(case.definition),
            "workaround": workaround and workaround.summary,
        }
        return cls.model_validate(definition | added | {"definition": definition if whole else None})


class CaseList(BaseModel):
    """This is what `cases` prints."""

    cases: list[CaseEntry]

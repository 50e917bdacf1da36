"""Describes cases as `cases --json` prints them."""

from typing import Any, Self

from pydantic import BaseModel, Field

from lab.case.schema import Case
from lab.catalog import tags


class CaseEntry(BaseModel):
    """An entry holds the descriptive keys of one case."""

    name: str
    """The name of the case's file, without `.yaml`."""
    title: str
    description: str
    scheduler: str
    control: bool
    tags: list[str]
    """Its own tags, and those that follow from the rest of the case."""
    references: list[str]
    affected: list[str]
    unknown: list[str]
    requires: list[str]
    fixed_in: list[str]
    tested_on: dict[str, str]
    releases: list[str]
    trials: int
    workaround: str | None
    """The summary of its workaround."""
    definition: dict[str, Any] | None = Field(default=None, exclude_if=lambda definition: definition is None)
    """The whole case, if only one was asked for."""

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
    """One entry for each case. A key with the name of a case key means the same as that."""

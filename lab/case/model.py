"""Defines the base model and the field types that all parts of a case file share."""

from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field


class Model(BaseModel):
    """Every part of a case file is immutable, and refuses keys that it does not know."""

    model_config = ConfigDict(extra="forbid", frozen=True, coerce_numbers_to_str=True, defer_build=True)


def _as_list(value: Any) -> Any:
    return [] if value is None else value if isinstance(value, list | tuple) else [value]


def _boolean_as_text(value: Any) -> Any:
    return str(value).lower() if isinstance(value, bool) else value


# Where a list is wanted, one item will do.
OneOrMore = BeforeValidator(_as_list)
# Names may be given in any letter case.
LowerCased = BeforeValidator(lambda value: value.strip().lower() if isinstance(value, str) else value)

# YAML reads `run: true` as a boolean.
Command = Annotated[str, BeforeValidator(_boolean_as_text), Field(min_length=1, max_length=100_000)]
Name = Annotated[str, LowerCased]
Seconds = Annotated[float, Field(ge=0, le=86_400)]
Timeout = Annotated[float, Field(gt=0, le=86_400)]

"""Defines the base model and the field types that all parts of a case file share."""

from collections.abc import Iterable
from typing import Annotated, Any

from packaging.specifiers import InvalidSpecifier, SpecifierSet
from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, WithJsonSchema

from lab.case import spans


class Model(BaseModel):
    """Every part of a case file is immutable, and refuses keys that it does not know."""

    model_config = ConfigDict(extra="forbid", frozen=True, coerce_numbers_to_str=True, defer_build=True)


def _as_list(value: Any) -> Any:
    return [] if value is None else value if isinstance(value, list | tuple) else [value]


def boolean_as_text(value: Any) -> Any:
    return str(value).lower() if isinstance(value, bool) else value


# Where a list is wanted, one item will do.
OneOrMore = BeforeValidator(_as_list)
# Names may be given in any letter case.
LowerCased = BeforeValidator(lambda value: value.strip().lower() if isinstance(value, str) else value)

# YAML reads `run: true` as a boolean.
Command = Annotated[str, BeforeValidator(boolean_as_text), Field(min_length=1, max_length=100_000)]
Name = Annotated[str, LowerCased]
# A plain number is seconds.
WithUnits = BeforeValidator(lambda value: spans.parse(value) if isinstance(value, str) else value)


def span_schema(**bounds: int) -> WithJsonSchema:
    """Return the JSON Schema of a time span, whose bounds can be checked only in a plain number."""
    return WithJsonSchema({"type": ["number", "string"], **bounds})


Seconds = Annotated[float, Field(ge=0, le=spans.DAY), WithUnits, span_schema(minimum=0, maximum=spans.DAY)]
Timeout = Annotated[
    float, Field(gt=0, le=spans.DAY), WithUnits, span_schema(exclusiveMinimum=0, maximum=spans.DAY)
]


def _range(text: str) -> str:
    try:
        if SpecifierSet(text):
            return text
    except InvalidSpecifier:
        pass
    raise ValueError(f'\'{text}\' is no version range; write, for example, ">=24.0.1,<24.0.4" or "==23.9.6"')


Ranges = Annotated[tuple[Annotated[str, AfterValidator(_range)], ...], OneOrMore]


def within(version: str, ranges: Iterable[str]) -> bool:
    """Return whether the version lies in any of the ranges. Pre-releases count."""
    return any(SpecifierSet(text).contains(version, prereleases=True) for text in ranges)

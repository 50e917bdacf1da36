"""Reads the keys of a pydantic model, each with its meaning, and the models that lie within it."""

import ast
import inspect
import textwrap
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, fields, is_dataclass
from enum import Enum
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import Annotated, Any, Literal, get_args, get_origin, get_type_hints

import yaml
from pydantic import BaseModel
from pydantic.fields import FieldInfo

_MEANINGS: dict[str, dict[str, str]] = yaml.safe_load(Path(__file__).with_name("meanings.yaml").read_text())


@dataclass(frozen=True)
class Key:
    """One key of a case file or of a JSON object."""

    name: str
    meaning: str
    annotation: Any
    field: FieldInfo | None = None


def keys_of(model: type) -> list[Key]:
    """Return the keys that a model or a dataclass reads and writes, under the names that users see."""
    if is_dataclass(model):
        hints = get_type_hints(model)
        return [Key(each.name, _meaning(model, each.name), hints[each.name]) for each in fields(model)]
    assert issubclass(model, BaseModel)
    model.model_rebuild()
    stored = [
        Key(field.serialization_alias or name, _meaning(model, name), field.annotation, field)
        for name, field in model.model_fields.items()
        if not field.exclude
    ]
    computed = [
        Key(name, _as_a_noun(field.description or ""), field.return_type)
        for name, field in model.model_computed_fields.items()
    ]
    return stored + computed


def models_in(annotation: Any) -> list[type]:
    """Return the models that a value of this type can hold, also in a list or a mapping."""
    return [
        part
        for part in _parts(annotation)
        if isinstance(part, type) and (issubclass(part, BaseModel) or is_dataclass(part))
    ]


def choices_in(annotation: Any) -> list[str]:
    """Return the words that a value of this type can be, if it is limited to some."""
    choices: list[object] = []
    for part in _parts(annotation):
        if get_origin(part) is Literal:
            choices += get_args(part)
        elif isinstance(part, type) and issubclass(part, Enum):
            choices += [member.value for member in part]
    return list(dict.fromkeys(str(choice) for choice in choices if isinstance(choice, str)))


def table(heading: Iterable[str], rows: Iterable[Iterable[str]]) -> str:
    """Return a table whose cells are Markdown already."""
    heading = list(heading)
    lines = [heading, ["---"] * len(heading), *rows]
    return "\n".join(f"| {' | '.join(' '.join(cell.split()) for cell in cells)} |" for cells in lines)


def _parts(annotation: Any) -> Iterator[Any]:
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is None or origin is Literal:
        yield annotation
        return
    for argument in arguments[:1] if origin is Annotated else arguments:
        yield from _parts(argument)


def _as_a_noun(docstring: str) -> str:
    text = docstring.removeprefix("Return ")
    return text[:1].upper() + text[1:]


def _meaning(model: type, name: str) -> str:
    """Return what meanings.yaml or the field's docstring says of it, in the model or else in its nearest base."""
    for owner in model.__mro__:
        if owner.__module__.startswith("lab."):
            listed = _MEANINGS.get(f"{owner.__module__}.{owner.__name__}", {})
            if meaning := listed.get(name) or docstrings(owner).get(name):
                return meaning
    return _MEANINGS["anywhere"].get(name, "")


@cache
def docstrings(owner: type) -> dict[str, str]:
    """Return the docstrings that follow a class's own fields, or an enum's members, by their names."""
    (definition,) = ast.parse(textwrap.dedent(inspect.getsource(owner))).body
    assert isinstance(definition, ast.ClassDef)
    found = {}
    for pair in pairwise(definition.body):
        match pair:
            case (
                ast.AnnAssign(target=ast.Name(id=name)) | ast.Assign(targets=[ast.Name(id=name)]),
                ast.Expr(value=ast.Constant(value=str(text))),
            ):
                found[name] = " ".join(text.split())
    return found

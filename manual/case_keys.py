"""The reference of a case file's keys, from the models that load one."""

from collections import deque
from enum import Enum

from pydantic.fields import FieldInfo

from lab.case.checks import CommandCheck, GrowthCheck, LogCheck
from lab.case.conditions import Logged, Succeeds
from lab.case.schema import Definition
from lab.case.steps import BaseStep
from manual.keys import Key, choices_in, keys_of, models_in, table

# Any other model is named after the key that holds it.
_TITLES: dict[type, str] = {
    Definition: "The top level",
    Succeeds: "A condition on a command",
    Logged: "A condition on a log",
    CommandCheck: "A check on a command",
    LogCheck: "A check on a log",
    GrowthCheck: "A check on growth",
}


def models() -> dict[type, str]:
    """Return every model that a case file can hold, with the title of its section."""
    titles: dict[type, str] = {Definition: _TITLES[Definition]}
    waiting = deque(titles)
    while waiting:
        for key in keys_of(waiting.popleft()):
            for model in models_in(key.annotation):
                if model not in titles:
                    is_step = issubclass(model, BaseStep)
                    title = f"The step `{model.__name__.lower()}`" if is_step else f"`{key.name}`"
                    titles[model] = _TITLES.get(model, title)
                    waiting.append(model)
    return titles


def sections() -> str:
    """Return a section for each part of a case file, with a table of its keys."""
    titles = models()
    return "\n\n".join(_section(model, titles) for model in titles)


def _section(model: type, titles: dict[type, str]) -> str:
    # The key that tells one kind of step, condition or check from another is a required one.
    keys = sorted(keys_of(model), key=lambda key: not (key.field and key.field.is_required()))
    rows = [(f"`{key.name}`", _meaning(key, titles), _default(key.field)) for key in keys]
    return f"## {titles[model]}\n\n{table(('Key', 'Meaning', 'Default'), rows)}"


def _meaning(key: Key, titles: dict[type, str]) -> str:
    parts = [key.meaning]
    if choices := choices_in(key.annotation):
        parts.append(f"Values: {', '.join(f'`{choice}`' for choice in choices)}.")
    if bounds := [bound.le for bound in (key.field.metadata if key.field else ()) if hasattr(bound, "le")]:
        parts.append(f"At most {min(bounds):,.0f}.")
    if inner := models_in(key.annotation):
        links = (f"[{titles[model]}](#{_anchor(titles[model])})" for model in inner)
        parts.append(f"See {', '.join(links).replace('The step ', '')}.")
    return " ".join(parts)


def _default(field: FieldInfo | None) -> str:
    if field is None or field.is_required():
        return "required"
    value = field.default.value if isinstance(field.default, Enum) else field.default
    is_shown = isinstance(value, str | int | float) and value != ""
    return f"`{str(value).lower()}`" if is_shown else ""


def _anchor(title: str) -> str:
    return title.lower().replace("`", "").replace(" ", "-")

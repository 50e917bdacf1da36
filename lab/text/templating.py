"""Renders Jinja templates in Jinja's sandbox. Those of a stranger's case go through `template_sandbox` too."""

import shlex
from collections.abc import Mapping
from functools import cache, lru_cache
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined, meta
from jinja2.sandbox import ImmutableSandboxedEnvironment

from lab.errors import InputError
from lab.text import markup

# With no loader, a template cannot include or import any other file.
_JINJA = ImmutableSandboxedEnvironment(
    undefined=StrictUndefined, keep_trailing_newline=True, trim_blocks=True, lstrip_blocks=True
)
_JINJA.filters["quote"] = lambda value: shlex.quote(str(value))


def page(name: str, variables: Mapping[str, object]) -> str:
    """Render one of the lab's own HTML pages. Every value is escaped."""
    pages = Environment(
        loader=PackageLoader("lab.report", "pages"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    return markup.printable(pages.get_template(name).render(variables))


# A generated case uses one template hundreds of times, and compiling is what takes long.
_compiled = lru_cache(_JINJA.from_string)


@cache
def variables_of(template: Path) -> set[str]:
    """Return the names of the variables that a template uses."""
    return meta.find_undeclared_variables(_JINJA.parse(template.read_text("utf-8-sig")))


def render(template: Path, variables: Mapping[str, object]) -> str:
    """Render one of the lab's own templates."""
    return render_text(template.name, template.read_text("utf-8-sig"), variables)


def render_text(name: str, text: str, variables: Mapping[str, object]) -> str:
    """Return the rendered template, or raise InputError with its name and line."""
    try:
        return _compiled(text).render(variables)
    except Exception as error:  # an expression in a template can raise anything
        line = f":{error.lineno}" if hasattr(error, "lineno") else ""
        raise InputError(f"cannot render {name}{line}: {error}") from error

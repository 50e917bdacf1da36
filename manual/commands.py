"""The reference of commands, from the same definitions as `--help`."""

import inspect
import re
from typing import Any

import typer

from lab.cli.main import app
from manual.keys import table


def sections() -> str:
    """Return a section for each command, with its arguments and options."""
    group: Any = typer.main.get_command(app)  # typer keeps its copy of click private
    context = group.context_class(group)
    return "\n\n".join(
        _section(name, group.get_command(context, name), context) for name in group.list_commands(context)
    )


def _section(name: str, command: Any, context: Any) -> str:
    usage = " ".join(["batchlab", name, *command.collect_usage_pieces(context)])
    records = filter(None, (parameter.get_help_record(context) for parameter in command.params))
    rows = [(f"`{spelling}`", _escaped(meaning)) for spelling, meaning in records]
    text = _escaped(inspect.cleandoc(command.help))
    return f"## {name}\n\n    {usage}\n\n{text}\n\n{table(('Argument or option', 'Meaning'), rows)}"


def _escaped(text: str) -> str:
    """Return a help text as Markdown. What it has in backquotes stays as it is."""
    special = {"<": "&lt;", "|": "&#124;", "*": r"\*"}
    return re.sub(r"`[^`]*`|[<|*]", lambda found: special.get(found[0], found[0]), text)

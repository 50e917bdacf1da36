"""Checkers: pure functions from a run folder to the failures that it shows.

Each module in this folder is one checker, and has a function `check`. Nothing else needs to list it.
"""

import importlib
import pkgutil
from collections.abc import Callable, Iterable
from functools import cache

from lab.failure.failure import Failure, Unknown
from lab.runfolder.folder import RunFolder

Checker = Callable[[RunFolder], Iterable[Failure | Unknown]]
"""It yields what went wrong in one aspect of a trial, and what could not be seen.

Yielding nothing claims that all was well.
"""


@cache
def standard() -> tuple[Checker, ...]:
    """Return the checkers that every run folder goes through."""
    names = sorted(module.name for module in pkgutil.iter_modules(__path__) if not module.ispkg)
    return tuple(importlib.import_module(f"{__name__}.{name}").check for name in names)

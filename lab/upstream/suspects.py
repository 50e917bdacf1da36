"""Says in which of upstream's functions a stack's crash may have happened, since a stack seldom shows them all."""

import re
from collections.abc import Iterator
from pathlib import PurePosixPath
from typing import NamedTuple

from lab.failure import frames
from lab.failure.failure import Failure
from lab.failure.frames import Frame
from lab.upstream.index import Index

# How likely the bug is in each of the stack's own functions, from the top.
_BY_DEPTH = (1.0, 0.7, 0.55, 0.35, 0.25)
# A library's function crashes on whatever it is handed, but sometimes by its own fault.
_LIBRARY_ON_TOP, _LIBRARY = 0.85, 0.5
_PER_CALL = _PER_NAMELESS = 0.85
_MOST_CALLS = 4
_NAMESPACE = re.compile(r"^[a-z_]+::")


class Suspect(NamedTuple):
    """Names a function in which the bug may be."""

    name: str
    paths: frozenset[str]
    """The files that define it. There are none if the index does not know it."""
    likelihood: float
    uses: frozenset[str]
    is_library: bool = False
    caller: str | None = None
    """The frame that leads to it, if it is not on the stack itself."""


def of(index: Index, failure: Failure) -> list[Suspect]:
    """Return the stack's top functions, and those of the same file to which the topmost leads."""
    found: dict[str, Suspect] = {}
    depth = nameless = 0
    for frame in failure.stack:
        if not frame.name:
            nameless += not frame.place.startswith(("libc", "libpthread"))
            continue
        # A definition within a namespace does not repeat that.
        name = frame.name if index.used_by(frame.name) else _NAMESPACE.sub("", frame.name)
        # Below other functions, a daemon's `main` says nothing. A tool's does much of the work.
        if name in found or frame.name.startswith("std::") or (name == "main" and depth and failure.daemon):
            continue
        defined = _definitions(index, name, frame, failure)
        is_generic = frame.name != "main" and not frames.significant([frame.name])
        if is_generic and not defined:
            continue
        is_library = is_generic or bool(re.fullmatch(index.releases.scheduler.upstream.helpers, name))
        likelihood = _BY_DEPTH[depth] * ((_LIBRARY if found else _LIBRARY_ON_TOP) if is_library else 1)
        # The callers of a stripped function are as far from the crash as if it had a name.
        likelihood *= _PER_NAMELESS**nameless
        uses = frozenset(used for names in defined.values() for used in names)
        found[name] = Suspect(name, frozenset(defined), likelihood, uses, is_library)
        if is_library:
            continue
        if not depth:
            # Nameless frames above it show how far away the crash was. One call may have been inlined.
            for callee in _callees(index, found[name], min(nameless + 1, _MOST_CALLS), nameless):
                found.setdefault(callee.name, callee)
        if (depth := depth + 1) == len(_BY_DEPTH):
            break
    return list(found.values())


def _definitions(index: Index, name: str, frame: Frame, failure: Failure) -> dict[str, list[str]]:
    """Return what a frame's function uses, by its path. The name of a static function, and `main`, may recur."""
    defined = index.used_by(name)
    file = re.split(r"[:+]", frame.place)[0]
    program = (failure.program or failure.daemon or "").removeprefix("condor_")
    fitting = [path for path in defined if PurePosixPath(path).name == file]
    fitting = fitting or [path for path in defined if is_of(path, file) or is_of(path, program)]
    return {path: defined[path] for path in fitting} if fitting or name == "main" else defined


def is_of(path: str, binary: str) -> bool:
    """Return whether a source file's path has the name of a program or a plugin, such as `job_submit_lua.so`."""
    name = re.split(r"[.+-]", binary)[0]
    return bool(name) and f"_{name}_" in re.sub(r"\W", "_", f"/{path}")


def _callees(index: Index, top: Suspect, calls: int, nameless: int) -> Iterator[Suspect]:
    """Yield the functions of the same file that a frame reaches in this many calls. A callback counts as called."""
    scope = top.name.rpartition("::")[0]
    seen, reached = {top.name}, [top]
    for distance in range(1, calls + 1):
        names = {name for caller in reached for used in caller.uses for name in (used, f"{scope}::{used}")}
        likelihood = _PER_CALL ** (1 + abs(distance - max(nameless, 1)))
        reached = []
        for name in sorted(names - seen):
            defined = index.used_by(name)
            if paths := top.paths.intersection(defined):
                uses = frozenset(used for path in paths for used in defined[path])
                reached.append(Suspect(name, paths, likelihood, uses, caller=top.name))
        seen |= names
        yield from reached

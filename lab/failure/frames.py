"""Spells and compares stack frames the same way, whichever compiler, libc or debugger printed them."""

import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

import pycxxfilt


@dataclass(frozen=True)
class Frame:
    """Names one function on a stack, and where its code is."""

    name: str | None
    """None where the binary is stripped of that function's name."""
    place: str = ""

    def __str__(self) -> str:
        return self.name or f"?? ({self.place})"


_RESPELLINGS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in [
        (r"@.*", ""),  # symbol versions
        (r"\.(cold|isra|part|constprop|lto_priv|localalias)\b.*", ""),  # the optimiser's clones
        (r"^__GI_(?:_(?=__))?", ""),  # glibc's internal aliases, seen only with its debug symbols
        (r"^_*(?:libc_)?(malloc|calloc|realloc|free)$", r"\1"),
        (r"^cfree$", "free"),
        (r"^gsignal$", "raise"),
    ]
]
_DECORATION = re.compile(r"\(anonymous namespace\)::|\[abi:\w+\]")
_OPERATOR = re.compile(r"\boperator(\(\)|\[\]|[^\w\s(]+| new(?:\[\])?| delete(?:\[\])?| \w+)")

_HANDLER = re.compile(r"dprintf_dump_stack|\w*sig_coredump|<signal handler called>|__restore_rt")
_C_LIBRARY = re.compile(r"lib(c|pthread)[.-]")

# Frames that say how a program died or what it was handed, and not where its bug is. Whether they appear
# at all depends on inlining.
_GENERIC = re.compile(
    r"""
      (std|__gnu_cxx|__cxxabiv1|classad|compat_classad|Stream|StringTokenIterator|MyString)::.*
    | operator\ (new|delete).* | __.* | _int_\w+ | _start | main | start_thread | clone3?
    | raise | abort | kill | pthread_kill | (m|c|re)alloc | free | malloc_\w+ | unlink_chunk | tcache_\w+
    | (str|mem)(n?len|n?cpy|n?cmp|n?casecmp|dup|chr|move|set) | _EXCEPT_ | slurm_x\w+
    """,
    re.X,
)
_RECURSIVE_CALLS = 10
_OUTERMOST = {"main", "dc_main", "_start", "start_thread", "clone", "DaemonCore::Driver"}


def function_name(symbol: str) -> str | None:
    """Return a symbol's bare name: the same for `_ZN11DCCollectorC2EPKc` and gdb's spelling of it."""
    name = symbol.strip()
    if name.startswith("_Z"):
        with suppress(ValueError):  # a symbol that was cut short stays as it is
            name = pycxxfilt.demangle(re.split(r"[. ]", name)[0]) or name
    if _HANDLER.fullmatch(name):
        return name
    name = _bare(_DECORATION.sub("", name))
    for pattern, replacement in _RESPELLINGS:
        name = pattern.sub(replacement, name)
    return name if name not in ("", "??", "n/a") else None


def _bare(declaration: str) -> str:
    """Drop the return type, the template arguments and the argument list."""
    kept, depth, position = "", 0, 0
    while position < len(declaration):
        if not depth and (operator := _OPERATOR.match(declaration, position)):
            return kept.rpartition(" ")[2] + operator[0]
        char = declaration[position]
        if char == "(" and not depth:
            break
        if char == "<":
            depth += 1
        elif char == ">":
            depth = max(depth - 1, 0)
        elif not depth:
            kept += char
        position += 1
    return kept.strip().rpartition(" ")[2]


def is_handler(frame: Frame) -> bool:
    """Return whether a frame belongs to a signal handler."""
    return bool(frame.name and _HANDLER.fullmatch(frame.name))


def shows_a_signal(stack: Sequence[Frame]) -> bool:
    """Return whether a signal handler dumped this stack. HTCondor 8.2 does not log the signal itself."""
    return any(map(is_handler, stack[1:])) or _has_nameless_handler(stack)


def _has_nameless_handler(stack: Sequence[Frame]) -> bool:
    """Return whether a static function dumped the stack, and the C library called it, as it does a handler."""
    names = [frame.name for frame in stack[:3]]
    return names == ["dprintf_dump_stack", None, None] and bool(_C_LIBRARY.match(stack[2].place))


def below_handler(stack: Sequence[Frame]) -> tuple[Frame, ...]:
    """Return the stack as it was when the signal came."""
    if _has_nameless_handler(stack):
        return tuple(stack[3:])
    handlers = [index for index, frame in enumerate(stack) if is_handler(frame)]
    if not handlers:
        return tuple(stack)
    rest = stack[handlers[-1] + 1 :]
    trampoline = "sig_coredump" in str(stack[handlers[-1]]) and rest and rest[0].name in (None, "killpg")
    return tuple(rest[1:] if trampoline else rest)


def significant(names: Sequence[str]) -> list[str]:
    """Return the frames that belong to the program's own logic."""
    return [name for name in names if not _GENERIC.fullmatch(name)]


def recursion(names: Sequence[str]) -> list[str]:
    """Return the functions that fill a stack which has overflowed. Which frame is on top of such a one is chance."""
    return sorted(name for name, count in Counter(names).items() if count >= _RECURSIVE_CALLS)


def in_order(wanted: Sequence[str], names: Sequence[str]) -> bool:
    """Return whether every wanted frame occurs, in this order. `a|b` wants either."""
    remaining = iter(names)
    return all(any(name in choices.split("|") for name in remaining) for choices in wanted)


def begins_like(wanted: Sequence[str], names: Sequence[str]) -> bool:
    """Return whether a stack that was cut short has the first of the wanted frames, and ends before the rest."""
    if not names or _OUTERMOST.intersection(names):
        return False
    return any(
        in_order(wanted[:count], names)
        and not in_order(wanted[:count], names[:-3])
        and significant(wanted[:count])
        for count in range(1, len(wanted))
    )

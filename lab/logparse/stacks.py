"""Reads the lines of a stack, as glibc, gdb and systemd-coredump print them."""

import re
from collections.abc import Iterable

from lab.failure import frames
from lab.failure.daemons import DaemonTable, version_in
from lab.failure.frames import Frame, function_name
from lab.logparse.events import LogEvent

# object(symbol+0x1f)[0xaddress], in which all but the address may be missing.
_GLIBC = re.compile(
    r"(?<![\w.+-])(?P<object>[\w.+-]*)(?:\((?P<symbol>[\w.@$]*)(?P<offset>[+-](?:0x)?[0-9a-f]+)?\))?"
    r" ?\[(?P<address>0x[0-9a-f]+)\]$"
)
# The same, cut on the right by a pager or a terminal.
_GLIBC_CUT = re.compile(
    r"^(?:/\S*/)?(?P<object>[\w.+-]+)\((?P<symbol>[\w.@$]*)(?:\+\w*\)? ?\[?\w*)?(?:>|\.\.\.)$"
)
# "#3  0x55 in name (arguments) at file:1" from gdb, and "#3  0x55 name (object + 0x1f)" from systemd.
NUMBERED = re.compile(r"#(?P<number>\d{1,4})(?:\s+|$)(?P<address>0x[0-9a-f]+\s*(?:in\b)?)?\s*(?P<rest>.*)")
_PLACE = re.compile(r"(?:\)\s*(?:at|from)\s+|\()(?P<place>[^\s()=]+(?: \+ 0x\w+)?)\)?$")
_LOOKS_LIKE_GDB = re.compile(r"<signal handler|[\w:~?]+\S*\s+\(|\S*::|\w+_\w+$|$")
_VALGRIND = re.compile(r"(?P<word>at|by) 0x[0-9A-F]+: (?P<name>.+?)(?: \((?:in )?(?P<place>[^\s()]+)\))?")
_SANITIZER = re.compile(
    r"(?P<frame>#\d+ 0x[0-9a-f]+ in (?!.* (?:at|from) ).+?) (?P<place>[^\s()=]+:\d+)(?::\d+)?"
)

# gdb prints these among its frames.
_GDB_TALK = re.compile(r"\(gdb\)|\[|Thread \d|Stack trace|No locals|No symbol|warning:|\d+\s|\$\d")
_WAITING = re.compile(
    r".*(futex|poll|select|sleep|sigwait|sigtimedwait|cond_(timed)?wait|accept|syscall_cancel).*"
)
# Where `main` is in such a file, and no frame is a daemon's, the program is one that only uses a scheduler's library.
_OWN_MAIN = re.compile(r"(?!daemon_core|\w+_main\.)([\w-]+)\.c(?:c|pp)?:")
_OF_PYTHON = re.compile(r"python-bindings/| _?PyEval_| Py_(?:Run|Bytes)?Main")
_MAX_FRAMES = 200
_MAX_STACKS = 2000


def _is_frame(numbered: re.Match[str]) -> bool:
    """Return whether a numbered line is a frame, unlike "#1 priority". A long name may be on the next line."""
    return bool(numbered["address"] or _LOOKS_LIKE_GDB.match(numbered["rest"]))


def _as_gdb_prints_it(text: str) -> str:
    """Return a frame of valgrind's or a sanitizer's in gdb's form, and any other text as it is."""
    if found := _VALGRIND.fullmatch(text):
        name = "??" if found["name"] == "???" else found["name"].replace("(below main)", "__libc_start_main")
        return f"#{int(found['word'] == 'by')} 0x0 in {name} () at {found['place'] or '?'}"
    if found := _SANITIZER.fullmatch(text):
        return f"{found['frame']} () at {found['place']}"
    return text


def starts_alone(text: str) -> bool:
    """Return whether a stack begins here although no line announced it."""
    if found := NUMBERED.match(text):
        return found["number"] == "0" and bool(found["rest"]) and _is_frame(found)
    return "sig_coredump" in text and bool(_GLIBC.search(text))


def read_numbered(lines: Iterable[str]) -> tuple[Frame, ...]:
    """Return the frames among the lines of one stack that is as gdb prints it, with no line wrapped."""
    return tuple(_numbered_frame(found["rest"])[0] for line in lines if (found := NUMBERED.match(line)))


def _numbered_frame(text: str) -> tuple[Frame, str]:
    """Return the frame in what follows its number, and the whole path of its place."""
    located = _PLACE.search(text)
    place = located["place"] if located else ""
    name = function_name(text if text.startswith("<signal") else text.rstrip(">"))
    return Frame(name, place.rpartition("/")[2].replace(" ", "")), place


class Stack:
    """Collects the frames that follow an event. Of several threads' stacks it keeps the one that crashed."""

    def __init__(self, event: LogEvent, table: DaemonTable) -> None:
        self.event, self._table = event, table
        self._named = event.daemon is not None and event.secondary_report
        self._current: list[Frame] = []
        self._count = 0
        self._pieces = ""
        self._last = ""

    def take(self, text: str) -> bool:
        """Add the frame that this line is or ends, and return whether there was one."""
        text = _as_gdb_prints_it(text)
        if (found := NUMBERED.match(text)) and _is_frame(found):
            if found["number"] == "0":
                self._current, self._count = [], self._count + 1
            self._last = text
            return self._add_numbered()
        if self._last:
            # The rest of a wrapped frame, for as long as that frame has not come to its place.
            if not text or _GDB_TALK.match(text) or _PLACE.search(self._last) or len(self._last) > 4000:
                self._last = ""
                return False
            self._last += f" {text}"
            self._current.pop()
            return self._add_numbered()
        # A frame that was wrapped is whole again once its address is there.
        whole = self._pieces + text
        found = _GLIBC.search(whole) if whole.endswith("]") else _GLIBC_CUT.match(text)
        self._pieces = "" if found or " " in text.replace(" [", "") else whole[-4000:]
        if not found:
            return False
        parts = found.groupdict()
        place = parts["object"] + (parts.get("offset") or f"@{parts.get('address', '?')}")
        self._add(Frame(function_name(parts["symbol"] or ""), place), parts["object"])
        return True

    def _add_numbered(self) -> bool:
        found = NUMBERED.match(self._last)
        frame, place = _numbered_frame(found["rest"] if found else "")
        self._add(frame, f"{place} {frame.name}")
        return True

    def _add(self, frame: Frame, clues: str) -> None:
        event = self.event
        self._current.append(frame)
        if len(self._current) > _MAX_FRAMES or self._count > _MAX_STACKS:
            return
        event.version = version_in(clues) or event.version
        # The outermost frame knows best. A library's name does not tell who loaded it.
        is_nameless = not event.needs_daemon_name or not (
            event.daemon or event.program or event.secondary_report
        )
        if not self._named and is_nameless and not re.search(r"\.so\b", clues):
            event.daemon = self._table.from_program(clues) or event.daemon or self._table.from_source(clues)
            if frame.name == "main" and not event.daemon and (source := _OWN_MAIN.match(frame.place)):
                event.program, event.needs_daemon_name = source[1], True
            elif not event.daemon and _OF_PYTHON.search(clues):
                event.program, event.needs_daemon_name = "python", True
        if not event.stack or _outranks(self._current, event.stack, first_wins=not event.secondary_report):
            event.stack = self._current


def is_waiting(stack: list[Frame]) -> bool:
    """Return whether a stack is that of a thread that was only waiting."""
    return not any(map(frames.is_handler, stack)) and bool(_WAITING.fullmatch(stack[0].name or ""))


def _outranks(new: list[Frame], best: list[Frame], first_wins: bool) -> bool:
    if first_wins or not new or new is best:
        return False
    if frames.is_handler(new[-1]):
        return not any(map(frames.is_handler, best))
    # On loading a core gdb prints the crashed thread's top frame alone, and later its whole stack.
    if new[0].name == best[0].name:
        return len(best) == 1
    return is_waiting(best) and not is_waiting(new)

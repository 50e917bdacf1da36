"""The lines of a stack dump."""

import re

from lab.detect import daemons
from lab.detect.frames import Frame, function_name
from lab.detect.sighting import Sighting

# glibc's backtrace_symbols: object(symbol+0x1f)[0xaddress], in which all but the address may be missing.
_GLIBC = re.compile(
    r"(?P<object>[\w.+-]*)(?:\((?P<symbol>[\w.@$]*)(?P<offset>[+-](?:0x)?[0-9a-f]+)?\))?"
    r" ?\[(?P<address>0x[0-9a-f]+)\]$"
)
_NUMBERED = re.compile(r"#\d+ (?P<symbol>\S+) \(\) from (?P<place>\S+)")


def extend(sighting: Sighting, text: str) -> bool:
    """Add this line to the sighting's stack, if it is a frame."""
    if found := _NUMBERED.match(text):
        sighting.stack.append(Frame(function_name(found["symbol"]), found["place"]))
        return True
    found = _GLIBC.search(text) if text.endswith("]") else None
    if not found:
        return False
    place = f"{found['object']}{found['offset'] or '@' + found['address']}"
    sighting.stack.append(Frame(function_name(found["symbol"] or ""), place))
    if ".so" not in found["object"]:
        sighting.daemon = daemons.from_program(found["object"]) or sighting.daemon
    return True

"""What a hunt takes for the same failure."""

import re

from lab.detect import frames
from lab.detect.deaths import Death
from lab.detect.failure import same_bug
from lab.hunt.vocabulary import Content


def signature(death: Death) -> Content:
    """The `failure` key of a case that looks for it."""
    found: Content = {"daemon": death.daemon, "kind": death.kind}
    if death.kind == "signal":
        found |= {"signal": death.signal, "frames": list(frames.telling(death.frames)[:3])}
    elif death.kind != "hang" and death.message:
        # Job ids, pids and addresses differ each time.
        parts = re.split(r"0x[0-9a-f]+|\d+", death.message[:100])
        found["message"] = r"\w+".join(re.sub(r"([\\^$.|?*+()\[\]{}])", r"\\\1", part) for part in parts)
    return {key: value for key, value in found.items() if value}


def alike(one: Death, other: Death) -> bool:
    """Also if no case could tell them apart, as with a smashed stack, which lands somewhere else each time."""
    return same_bug(one, other) or signature(one) == signature(other)

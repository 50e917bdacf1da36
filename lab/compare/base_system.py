"""Tells the changes of the base system from the scheduler's, where the text shows whose they are."""

import re

from lab.compare.changes import Change, Kind
from lab.schedulers.release import Release

_A_NAME = re.compile(r"(?i)opsys\w*|utsname\w*|kernel\w*|python\w*|g?libc\w*|(condor_)?platform")
_ITS_WORDS = re.compile(
    r"(?i)(/\w+)*/?((ba|da)?sh|awk|cat|cp|curl|env|find|grep|ls|mkdir|mv|perl|rm|sed|stat|tar): |File \"/usr/lib/python"
    r"|debian|ubuntu|almalinux|rocky"
)


def is_its_name(name: str) -> bool:
    """Return whether a setting or an attribute describes the base system."""
    return bool(_A_NAME.fullmatch(name))


def explains(change: Change, old: Release, new: Release) -> bool:
    """Return whether two releases have different bases, and a change is in what those say on both sides."""
    if (
        old.platform == new.platform
        or change.kind not in (Kind.CHANGED, Kind.WORDING)
        or change.field == "status"
    ):
        return False
    texts = (change.before or "", change.after or "")
    return is_its_name(change.field) or all(map(_ITS_WORDS.match, texts))

"""What the daemons log about the site's settings, which is how one that a release has dropped shows."""

import re

from lab.site.site import Site
from lab.trial.recording import Recording
from lab.upgrade.record import ConfigWarning

_GONE = r"no longer (?:supported|used|valid|has)|defunct|has been removed"
_DROPPED = rf"{_GONE}|\bignor(?:ed|ing)\b|not supported"
_COMPLAINT = re.compile(rf"(?i)(?P<dropped>{_DROPPED})|deprecated|obsolete")
_STAMP = re.compile(r"^(?:\[[\dT:.+-]+\]|[\d/]+ [\d:.]+(?: \(pid:\d+\))?) ")


def about_the_site(recording: Recording, site: Site) -> dict[str, ConfigWarning]:
    """Return the first complaint so far about each of the site's settings that is in force, by its lower-case name."""
    settings = {
        setting.name.lower(): setting for kept in site.kept.values() for setting in kept if setting.name
    }
    recording.monitor.catch_up()
    found: dict[str, ConfigWarning] = {}
    for path in sorted(recording.monitor.files):
        if path.relative_to(recording.folder.nodes).parts[1] != "log":
            continue
        with path.open(errors="replace") as log:
            for line in filter(_COMPLAINT.search, log):
                for name in settings.keys() & _names_in(line):
                    complaint = ConfigWarning(
                        where=settings[name].where,
                        text=without_stamp(line)[:300],
                        is_dropped=bool(re.search(_DROPPED, line, re.I)),
                        is_gone=bool(re.search(_GONE, line, re.I)),
                    )
                    if complaint.is_worse_than(found.get(name)):
                        found[name] = complaint
    return found


def without_stamp(line: str) -> str:
    """Return a daemon's line without its time and pid."""
    return _STAMP.sub("", line.strip())


def _names_in(line: str) -> set[str]:
    """Return the words that could be a setting's name. An ordinary word, such as start or Rank, is none."""
    return {word.lower() for word in re.findall(r"\w+", line) if re.search(r"_|.[A-Z]", word)}

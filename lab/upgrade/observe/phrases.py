"""Looks for what the site's scripts search for, in the daemons' logs and in the files that jobs leave.

A script that reads those goes on finding what the old release wrote, so running it shows nothing.

A phrase is lost if the old release wrote it at least twice, in no error, and the new one never does.
"""

import re
import shlex
from collections import Counter
from collections.abc import Collection, Iterable
from pathlib import Path

from lab.node.paths import HOME
from lab.runfolder.log_files import Tail
from lab.runtime.node import WHOLE_OUTPUT
from lab.schedulers.site_files import SiteFile
from lab.trial.recording import Recording
from lab.upgrade.checkers.error_lines import IN_A_LOG
from lab.upgrade.observe.daemon_logs import logs

TOPIC = "the logs and the files that jobs leave"
FOLDERS_OF_JOBS = f"{HOME}/site-jobs-[0-9]* {HOME}/workload/{{running,idle,new}}-*"
_NAMES_SUCH_A_FILE = re.compile(r"(?i)log\b|\.(out|metrics)\b")
_SEARCHES = re.compile(
    r"\b(\w?grep|awk|sed|jq|search|match|findall|compile|startswith|get)\b|=~|[\"'](\]| in )"
)
# This is plain text at the start of a string or a pattern, or after a wildcard in one.
_PHRASE = re.compile(r"""(?<=["'/^*+)\]])(?:(?<![\w.]["']) )?([A-Za-z_][A-Za-z_ :=-]{5,}[A-Za-z_])""")
_PATH = re.compile(r"(/[\w.*-]+){2,}")
# What was written only once may have been written by chance.
_LEAST = 2


def searched_for(scripts: Iterable[SiteFile]) -> dict[str, str]:
    """Return each phrase that a script may search such a file for, with its first place."""
    found: dict[str, str] = {}
    for script in (each for each in scripts if _NAMES_SUCH_A_FILE.search(each.text)):
        for where, line in script.lines():
            if not line.lstrip().startswith("#") and (
                _SEARCHES.search(line) or re.match(r"\W*/.+/ *\{", line)
            ):
                found = dict.fromkeys(_PHRASE.findall(_PATH.sub(" ", line)), where) | found
    return found


class Phrases:
    """Counts how often each release writes each phrase."""

    def __init__(self, recording: Recording, scripts: Iterable[SiteFile]) -> None:
        self._recording, secrets = recording, recording.folder.case.site.secrets
        self.places = {
            text: where for text, where in searched_for(scripts).items() if secrets.mask(text) == text
        }
        self._tails: dict[Path, Tail] = {}
        self._logged = {is_new: Counter[str]() for is_new in (False, True)}

    def read_logs(self, upgraded: Collection[str]) -> None:
        """Read what was logged since the last call. `upgraded` names the nodes that had the new release meanwhile."""
        for node, path in logs(self._recording) if self.places else ():
            tail, is_new = self._tails.setdefault(path, Tail(path)), node in upgraded
            while lines := tail.lines():
                self._logged[is_new] += self._in(lines, is_new)

    def written(self, upgraded: Collection[str]) -> dict[str, str | None]:
        """Return the phrases that the release which the pool now has is seen to write."""
        if not self.places:
            return {}
        self.read_logs(upgraded)
        is_new, patterns = bool(upgraded), shlex.quote("\n".join(self.places))
        found = self._logged[is_new].copy()
        for node in self._recording.pool.nodes.values():
            text = node.run(f"grep -rIhsF -m 50 -e {patterns} {FOLDERS_OF_JOBS}", limit=WHOLE_OUTPUT).output
            found += self._in(text.splitlines(), is_new)
        return {f"`{phrase}`": "" for phrase, count in found.items() if is_new or count >= _LEAST}

    def _in(self, lines: Iterable[str], is_new: bool) -> Counter[str]:
        """Count the phrases. That the old release's errors have gone away is no loss."""
        usual = (line for line in lines if is_new or not IN_A_LOG.search(line))
        return Counter(phrase for line in usual for phrase in self.places if phrase in line)

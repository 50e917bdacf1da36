"""Finds what the daemons log about the site: complaints about its settings, and errors that name its files."""

import re
from collections.abc import Collection
from pathlib import Path

from lab.runfolder.log_files import Tail
from lab.site.site import Site
from lab.trial.recording import Recording
from lab.upgrade.checkers.error_lines import IN_A_LOG
from lab.upgrade.checkers.findings import without_numbers
from lab.upgrade.record import ConfigWarning, LogError

_GONE = r"no longer (?:supported|used|valid|has)|defunct|has been removed"
_DROPPED = rf"{_GONE}|\bignor(?:ed|ing)\b|not supported"
_COMPLAINT = re.compile(rf"(?i)(?P<dropped>{_DROPPED})|deprecated|obsolete")
_STAMP = re.compile(r"^(?:\[[\dT:.+-]+\]|[\d/]+ [\d:.]+(?: \(pid:\d+\))?) ")
_FRAME = re.compile(r'File "[^"]+", line \d+')
_END_OF_TRACEBACK = re.compile(r"\b[\w.]*(Error|Exception)\b.*")
# The lab stops daemons under their scripts.
_STOPPED = re.compile(r"(?i)(signal|killed)\D{0,12}\b(1|3|9|15)\b|SIG(HUP|QUIT|KILL|TERM)|KeyboardInterrupt")
_MOST_FOR_A_FILE = 20


def logs(recording: Recording) -> list[tuple[str, Path]]:
    """Return each log of a daemon with its node, once all that was written has been collected."""
    recording.monitor.catch_up()
    places = {
        path: path.relative_to(recording.folder.nodes).parts for path in sorted(recording.monitor.files)
    }
    return [(parts[0], path) for path, parts in places.items() if parts[1] == "log"]


def complaints(recording: Recording, site: Site) -> dict[str, ConfigWarning]:
    """Return the first complaint so far about each of the site's settings that is in force, by its lower-case name.

    This is how a setting that a release has dropped shows.
    """
    settings = {
        setting.name.lower(): setting for kept in site.kept.values() for setting in kept if setting.name
    }
    found: dict[str, ConfigWarning] = {}
    for _, path in logs(recording):
        with path.open(errors="replace") as log:
            for line in filter(_COMPLAINT.search, log):
                for name in settings.keys() & _names_in(line):
                    complaint = ConfigWarning(
                        where=settings[name].where,
                        text=_without_stamp(line)[:300],
                        is_dropped=bool(re.search(_DROPPED, line, re.I)),
                        is_gone=bool(re.search(_GONE, line, re.I)),
                    )
                    if complaint.is_worse_than(found.get(name)):
                        found[name] = complaint
    return found


def without_logged_lines(recording: Recording, text: str) -> str:
    """Return a script's output without the lines that it quotes from a daemon's log, which are others each time."""
    stamped = {line.strip() for line in text.splitlines() if _STAMP.match(line.strip())}
    quoted: set[str] = set()
    for _, path in logs(recording) if stamped else ():
        with path.open(errors="replace") as log:
            quoted |= stamped.intersection(map(str.strip, log))
    return "".join(line for line in text.splitlines(keepends=True) if line.strip() not in quoted)


def _without_stamp(line: str) -> str:
    """Return a daemon's line without its time and pid."""
    return _STAMP.sub("", line.strip())


def _names_in(line: str) -> set[str]:
    """Return the words that could be a setting's name. An ordinary word, such as start or Rank, is none."""
    return {word.lower() for word in re.findall(r"\w+", line) if re.search(r"_|.[A-Z]", word)}


class LogErrors:
    """Reads the logs as they grow, so that each line is known to be the old release's or the new one's."""

    def __init__(self, recording: Recording, site: Site) -> None:
        self._recording = recording
        self._tails: dict[Path, Tail] = {}
        self._files = {
            name: file.shown
            for files in site.files.values()
            for path, file in files.items()
            for name in (path, *([file.path.name] if file.path.suffix else []))
        }
        # A daemon may tell of a program by the setting that names it. A plain word, such as Prolog, says too little.
        for setting in (each for kept in site.kept.values() for each in kept if _names_in(each.name)):
            if file := self._named_in(setting.text):
                self._files[setting.name.lower()] = file

    def since_last_time(self, upgraded: Collection[str]) -> list[LogError]:
        """Return the distinct errors that were logged since the last call. `upgraded` names nodes."""
        found: dict[str, dict[tuple[str, bool], LogError]] = {}
        for node, path in logs(self._recording):
            for file, text in self._read(path) if self._files else ():
                error = LogError(file=file, log=f"{path.name} on {node}", text=text, is_new=node in upgraded)
                found.setdefault(file, {}).setdefault((without_numbers(text), error.is_new), error)
        return [error for errors in found.values() for error in list(errors.values())[:_MOST_FOR_A_FILE]]

    def _read(self, path: Path) -> list[tuple[str, str]]:
        """Return the site's file and the message of each new error. That of a traceback is its last line."""
        tail, found, in_traceback = self._tails.setdefault(path, Tail(path)), [], None
        while lines := tail.lines():
            for line in lines:
                if _FRAME.search(line):
                    in_traceback = self._named_in(line) or in_traceback
                elif in_traceback and (end := _END_OF_TRACEBACK.search(line)):
                    found.append((in_traceback, end[0][:300]))
                    in_traceback = None
                elif self._tells_of_an_error(line) and (file := self._named_in(line)):
                    found.append((file, _without_stamp(line)[:300]))
        return found

    def _tells_of_an_error(self, line: str) -> bool:
        if not IN_A_LOG.search(line) or _STOPPED.search(line):
            return False
        # A file's own name may have such a word in it.
        return bool(IN_A_LOG.search(" ".join(word for word in line.split() if not self._named_in(word))))

    def _named_in(self, line: str) -> str | None:
        words = (word.rstrip(".") for word in re.findall(r"[\w./+-]+", line))
        spellings = (each for word in words for each in (word, *_names_in(word)))
        return next((self._files[each] for each in spellings if each in self._files), None)

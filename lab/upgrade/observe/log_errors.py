"""Finds the errors and tracebacks in the daemons' logs that name one of the site's files."""

import re
from collections.abc import Collection
from pathlib import Path

from lab.runfolder.log_files import Tail
from lab.site.site import Site
from lab.trial.recording import Recording
from lab.upgrade.checkers.error_lines import IN_A_LOG
from lab.upgrade.checkers.findings import without_numbers
from lab.upgrade.observe.config_warnings import without_stamp
from lab.upgrade.record import LogError

_FRAME = re.compile(r'File "[^"]+", line \d+')
_END_OF_TRACEBACK = re.compile(r"\b[\w.]*(Error|Exception)\b.*")
# The lab stops daemons under their scripts.
_STOPPED = re.compile(r"(?i)(signal|killed)\D{0,12}\b(1|3|9|15)\b|SIG(HUP|QUIT|KILL|TERM)|KeyboardInterrupt")
_MOST_FOR_A_FILE = 20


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

    def since_last_time(self, upgraded: Collection[str]) -> list[LogError]:
        """Return the distinct errors that were logged since the last call. `upgraded` names nodes."""
        self._recording.monitor.catch_up()
        found: dict[str, dict[tuple[str, bool], LogError]] = {}
        for path in sorted(self._recording.monitor.files) if self._files else ():
            node, part = path.relative_to(self._recording.folder.nodes).parts[:2]
            for file, text in self._read(path) if part == "log" else ():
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
                    found.append((file, without_stamp(line)[:300]))
        return found

    def _tells_of_an_error(self, line: str) -> bool:
        if not IN_A_LOG.search(line) or _STOPPED.search(line):
            return False
        # A file's own name may have such a word in it.
        return bool(IN_A_LOG.search(" ".join(word for word in line.split() if not self._named_in(word))))

    def _named_in(self, line: str) -> str | None:
        words = (word.rstrip(".") for word in re.findall(r"[\w./+-]+", line))
        return next((self._files[word] for word in words if word in self._files), None)

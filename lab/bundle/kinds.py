"""Sorts files into the kinds that a bundle takes, and the rest. A key can have any form, and a log cannot.

A log is known by lines that begin with a time or with their writer's name, or by a failure that triage can read. If
the user names the file, or it has a daemon log's name, one such line, one error or one trouble is enough; for a
file that is named alone, so are plain sentences. A script, a key and an archive are never logs. A config is known
by the name under which the scheduler reads it, or by another config's include, and by having settings.
"""

import re
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from enum import Enum, auto
from pathlib import Path

from lab import schedulers
from lab.bundle import configs, words
from lab.bundle.secrets import SHORTEST
from lab.errors import InputError
from lab.logparse import lines, prefilter, survey
from lab.logparse.paste_reader import PasteReader
from lab.logparse.reader import Reader
from lab.text.secret_names import is_key_file
from lab.triage import lab_output
from lab.triage.texts import NotText, Text

UNKNOWN = "it is no log, no scheduler's config and no record of a trial"
UNREADABLE = "it is not text, or cannot be read to its end"

_HEAD_LINES, _PASTE_LINES = 40, 1000
# These are by their paths within a trial's folder.
_OF_A_TRIAL = re.compile(
    r"(trial|topology|result)\.json|(timeline|samples|history)\.jsonl|nodes/[^/]+/submitted/\d+-[^/]+"
    r"|nodes/[^/]+/log/(ledger\.jsonl|memcheck-[\d-]+\.xml|[^/]*\d\.(stack|tool|gdb))"
)
_OF_A_NODE = re.compile(r"nodes/[^/]+/log/.+")
# An upgrade's rehearsal.json is not among these, since it quotes the site's scripts and jobs.
_OF_A_CAMPAIGN = re.compile(r"(result|matrix|report|bisect|hunt|[0-9a-f]{12})\.json")
# Whatever these quote, they are no logs.
_SOURCE_CODE = (".sh", ".bash", ".csh", ".lua", ".py", ".pl", ".rb", ".tcl", ".sbatch", ".sub", ".sql")
_DATA = (".yaml", ".yml", ".toml", ".ini", ".env", ".cnf", ".cfg", ".conf")
_COMMENT = re.compile(r"\s*(#|//|--|;)")


class Kind(Enum):
    """What a file in a bundle is."""

    LOG = auto()
    RECORD = auto()
    """The lab wrote it about a trial."""
    CASE = auto()
    CONFIG = auto()
    UPGRADE = auto()


@dataclass
class Sorted:
    """Some files, each with its kind or with the reason why it is left out."""

    taken: dict[Text, Kind] = field(default_factory=dict)
    left_out: dict[str, str] = field(default_factory=dict)
    problems: list[str] = field(default_factory=list)
    """Why files that may be logs could not be read."""
    secrets: set[str] = field(default_factory=set)
    """The content of each file that is left out and is a single word, as a key or a password is."""

    def leave_out(self, name: str, content: str) -> None:
        """Take note of a file of no known kind."""
        self.left_out[name] = UNKNOWN
        word = content.strip()
        if len(word) >= SHORTEST and re.fullmatch(r"[^\s/-]\S*", word) and word.lower() not in words.ORDINARY:
            self.secrets.add(word)


def sort(files: Sequence[Text], run_folders: Collection[Path], pasted: Path) -> Sorted:
    """Return what each file is. The one that the user has pasted is a log."""
    found, unknown, included = Sorted(), [], set()
    for text in files:
        try:
            head = _head(text)
        except InputError as error:
            found.left_out[text.name] = UNREADABLE
            if text.named or not isinstance(error, NotText):
                found.problems.append(str(error))
            continue
        if kind := Kind.LOG if text.path == pasted else _kind(text, head, run_folders, len(files) == 1):
            found.taken[text] = kind
            included |= configs.included_names(head) if kind is Kind.CONFIG else set()
        else:
            unknown.append(text)
    for text in unknown:
        head = _head(text)
        if text.path.name in included and configs.has_settings(head) and not _is_a_program(text, head):
            found.taken[text] = Kind.CONFIG
        else:
            found.leave_out(text.name, head)
    return found


def _head(text: Text) -> str:
    return next(text.chunks(), b"").decode("utf-8-sig", errors="replace")


def _kind(text: Text, head: str, run_folders: Collection[Path], is_alone: bool) -> Kind | None:
    """Return a file's kind. If several are named, a shell's pattern may have done that, and nobody has looked."""
    path = text.path
    inside = next((str(path.relative_to(each)) for each in path.parents if each in run_folders), "")
    if _OF_A_TRIAL.fullmatch(inside):
        return Kind.RECORD
    if inside == "case.yaml" or lab_output.is_case(path):
        return Kind.CASE
    if lab_output.is_stored(path):
        if path.name == "upgrade.json":
            return Kind.UPGRADE
        return Kind.RECORD if _OF_A_CAMPAIGN.fullmatch(path.name) else None
    if _is_a_program(text, head) or is_key_file(path.name) or text.is_archive:
        return None
    if configs.has_a_configs_name(path):
        return Kind.CONFIG if configs.has_settings(head) else None
    is_a_report = not text.named and lab_output.is_rendered(path)
    if is_a_report or inside.split("/")[2:3] == ["config"] or path.suffix in _DATA:
        return None
    has_a_logs_name = bool(
        _OF_A_NODE.fullmatch(inside)
        or schedulers.DAEMONS.from_file(path.name)
        or (text.named and (is_alone or path.suffix in (".log", ".out", ".err")))
    )
    return Kind.LOG if _is_a_log(text, head, has_a_logs_name) else None


def _is_a_program(text: Text, head: str) -> bool:
    return head.lstrip().startswith("#!") or text.path.suffix in _SOURCE_CODE


def _is_a_log(text: Text, head: str, has_a_logs_name: bool) -> bool:
    """Return whether the log parser reads a file as a log. It takes less if its name or the user says so."""
    first = [line for line in head.splitlines() if line.strip()][:_HEAD_LINES]
    records, is_said_to_be = list(map(_is_a_record, first)), has_a_logs_name or text.named
    if any(records[:1]) or sum(records) > (0 if is_said_to_be else len(first) / 2):
        return True
    if has_a_logs_name and 2 * sum(map(_is_plain_words, first)) >= len(first):
        return True
    reader = Reader("", text.name, schedulers.LOGS)
    with suppress(InputError):
        for _ in prefilter.scan(text.chunks(), reader, lambda: None):
            if survey.find_failures([reader]):
                return True
    return is_said_to_be and bool(reader.events or reader.alarms or reader.harmless or _shows_a_trouble(head))


def _shows_a_trouble(head: str) -> bool:
    """Return whether triage finds a trouble in a text, as in the output of `squeue` or `condor_q`."""
    reader = PasteReader("", "", schedulers.LOGS)
    for line in head.splitlines()[:_PASTE_LINES]:
        reader.feed(line)
    reader.end_file()
    return bool(reader.symptoms.found)


def _is_a_record(raw: str) -> bool:
    """Return whether a line begins as a log's does: with a time, or with the name of its writer."""
    line = lines.parse(raw, schedulers.LOGS)
    return not _COMMENT.match(raw) and bool(line.time or line.daemon or line.by_other)


def _is_plain_words(line: str) -> bool:
    """Return whether a line is words, and neither a key, an assignment nor JSON."""
    return line.strip() in words.ORDINARY or bool(
        re.match(r"[^={]*[^\s={] +[^\s={]", line) and "-----" not in line
    )

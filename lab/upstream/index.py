"""Stores a scheduler's fixes in the cache, and reads them back. An index can be built again, so none is migrated."""

import sqlite3
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path

from lab import settings
from lab.errors import InputError
from lab.schedulers.protocol import Scheduler
from lab.upstream.fixes import Fix
from lab.upstream.functions import Function
from lab.upstream.releases import Releases

_FORMAT = 1
_TABLES = f"""
PRAGMA user_version = {_FORMAT};
CREATE TABLE releases (version);
CREATE TABLE fixes (id INTEGER PRIMARY KEY, hash, written, subject, ticket, text, holding);
CREATE TABLE functions (fix, name, file, first_line, last_line);
CREATE TABLE callers (fix, name, callee, calls);
CREATE TABLE messages (fix, text, function);
CREATE INDEX by_name ON functions (name);
CREATE INDEX by_file ON functions (file);
CREATE INDEX by_caller ON callers (name);
"""


def path_of(scheduler: Scheduler) -> Path:
    """Return where a scheduler's index is, or would be."""
    return settings.cache_path("upstream") / f"{scheduler.name}.sqlite"


def write(releases: Releases, entries: Iterable[tuple[Fix, Sequence[Function]]]) -> None:
    """Replace the scheduler's index. The old one stays until the new one is whole."""
    with tempfile.TemporaryDirectory(dir=settings.cache_dir("upstream")) as scratch:
        with closing(sqlite3.connect(new := Path(scratch, "index"))) as database, database:
            database.executescript(_TABLES)
            database.executemany("INSERT INTO releases VALUES (?)", zip(releases.versions))
            for number, (fix, functions) in enumerate(entries):
                _insert(database, number, fix, functions)
        new.replace(path_of(releases.scheduler))


def _insert(database: sqlite3.Connection, number: int, fix: Fix, functions: Sequence[Function]) -> None:
    row = (number, fix.commit, fix.written, fix.subject, fix.ticket, fix.text, hex(fix.holding))
    database.execute("INSERT INTO fixes VALUES (?, ?, ?, ?, ?, ?, ?)", row)
    for each in functions:
        place = (number, each.name, each.file, each.first_line, each.last_line)
        database.execute("INSERT INTO functions VALUES (?, ?, ?, ?, ?)", place)
        callers = ((number, name, each.name, calls) for name, calls in each.callers.items())
        database.executemany("INSERT INTO callers VALUES (?, ?, ?, ?)", callers)
        database.executemany(
            "INSERT INTO messages VALUES (?, ?, ?)", ((number, it, each.name) for it in each.messages)
        )


class Index:
    """Answers questions about one scheduler's fixes, which it names by number."""

    def __init__(self, scheduler: Scheduler, database: sqlite3.Connection) -> None:
        self._database = database
        versions = database.execute("SELECT version FROM releases ORDER BY rowid")
        self.releases = Releases(scheduler, [version for (version,) in versions])

    def fix(self, number: int) -> Fix:
        """Return the fix that has this number."""
        query = "SELECT hash, written, subject, ticket, text, holding FROM fixes WHERE id = ?"
        commit, written, subject, ticket, text, holding = self._database.execute(query, (number,)).fetchone()
        return Fix(commit, written, subject, ticket, text, int(holding, 16))

    def fixes(self) -> list[Fix]:
        """Return every fix, the newest first."""
        numbers = self._database.execute("SELECT id FROM fixes ORDER BY written DESC")
        return [self.fix(number) for (number,) in numbers]

    def changing(self, function: str) -> Iterator[tuple[int, str]]:
        """Yield the fixes that change a function, each with the function's file."""
        return self._database.execute("SELECT fix, file FROM functions WHERE name = ?", (function,))

    def changing_a_callee_of(self, function: str) -> Iterator[tuple[int, str, int]]:
        """Yield the fixes that change a static function to which this one leads, with its name and the calls."""
        return self._database.execute("SELECT fix, callee, calls FROM callers WHERE name = ?", (function,))

    def changing_the_source_of(self, message: str) -> Iterator[tuple[int, str]]:
        """Yield the fixes that change a function which gives up with this message, each with its name."""
        query = "SELECT fix, function FROM messages WHERE instr(?, text)"
        return self._database.execute(query, ("".join(message.split()),))

    def changing_near(self, file: str, line: int, drift: int) -> Iterator[tuple[int, str]]:
        """Yield the fixes that change the function at about this line, each with its name."""
        query = (
            "SELECT fix, name FROM functions WHERE file = ? AND ? BETWEEN first_line - ? AND last_line + ?"
        )
        return self._database.execute(query, (file, line, drift, drift))

    def saying(self, words: str) -> list[int]:
        """Return the fixes whose message or changelog entry holds these words, in any letter case."""
        query = "SELECT id FROM fixes WHERE instr(lower(text), ?)"
        return [number for (number,) in self._database.execute(query, (words.lower(),))]


@contextmanager
def opened(scheduler: Scheduler) -> Iterator[Index]:
    """Yield a scheduler's index. Raise an InputError if it turns out to be damaged."""
    try:
        with closing(
            sqlite3.connect(f"{path_of(scheduler).absolute().as_uri()}?mode=ro", uri=True)
        ) as database:
            if database.execute("PRAGMA user_version").fetchone() != (_FORMAT,):
                raise sqlite3.DatabaseError("another release of batchlab has built it")
            yield Index(scheduler, database)
    except sqlite3.Error as error:
        again = f"run `batchlab index --scheduler {scheduler.name}` again"
        raise InputError(
            f"The index of {scheduler.name}'s fixes cannot be read ({error}): {again}."
        ) from error

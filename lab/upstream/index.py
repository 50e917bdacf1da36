"""Stores a scheduler's fixes in the cache, and reads them back. An index can be built again, so none is migrated."""

import re
import sqlite3
import tempfile
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from lab import settings
from lab.errors import InputError
from lab.schedulers.protocol import Scheduler
from lab.upstream.fixes import Fix
from lab.upstream.functions import Change
from lab.upstream.releases import Releases
from lab.upstream.uses import Uses

_FORMAT = 2
_TABLES = f"""
PRAGMA user_version = {_FORMAT};
CREATE TABLE releases (version);
CREATE TABLE fixes (id INTEGER PRIMARY KEY, hash, written, subject, ticket, text, holding);
CREATE TABLE functions (fix, name, path, first_line, last_line);
CREATE TABLE touched (name, fix, PRIMARY KEY (name, fix)) WITHOUT ROWID;
CREATE TABLE uses (function, path, names);
CREATE TABLE users (name PRIMARY KEY, count) WITHOUT ROWID;
CREATE VIRTUAL TABLE words USING fts5(text, content='', tokenize=porter);
CREATE TABLE messages (fix, text, function);
CREATE INDEX by_name ON functions (name);
CREATE INDEX by_function ON uses (function);
"""
_WORD = re.compile(r"[A-Z]{3,}(?![a-z])|[A-Za-z][a-z]{2,}")


def path_of(scheduler: Scheduler) -> Path:
    """Return where a scheduler's index is, or would be."""
    return settings.cache_path("upstream") / f"{scheduler.name}.sqlite"


def write(releases: Releases, entries: Iterable[tuple[Fix, Change]], uses: Uses) -> None:
    """Replace the scheduler's index. The old one stays until the new one is whole."""
    with tempfile.TemporaryDirectory(dir=settings.cache_dir("upstream")) as scratch:
        with closing(sqlite3.connect(new := Path(scratch, "index"))) as database, database:
            database.executescript(_TABLES)
            database.executemany("INSERT INTO releases VALUES (?)", zip(releases.versions))
            for number, (fix, change) in enumerate(entries):
                _insert(database, number, fix, change)
            rows = ((*function, " ".join(sorted(names))) for function, names in uses.items())
            database.executemany("INSERT INTO uses VALUES (?, ?, ?)", rows)
            users = Counter(name for names in uses.values() for name in names)
            database.executemany("INSERT INTO users VALUES (?, ?)", users.items())
        new.replace(path_of(releases.scheduler))


def _insert(database: sqlite3.Connection, number: int, fix: Fix, change: Change) -> None:
    row = (number, fix.commit, fix.written, fix.subject, fix.ticket, fix.text, hex(fix.holding))
    database.execute("INSERT INTO fixes VALUES (?, ?, ?, ?, ?, ?, ?)", row)
    database.executemany("INSERT INTO touched VALUES (?, ?)", ((name, number) for name in change.names))
    words = _WORD.findall(" ".join([fix.text, *(each.name for each in change.functions)]))
    database.execute("INSERT INTO words (rowid, text) VALUES (?, ?)", (number, " ".join(words)))
    for each in change.functions:
        place = (number, each.name, each.path, each.first_line, each.last_line)
        database.execute("INSERT INTO functions VALUES (?, ?, ?, ?, ?)", place)
        database.executemany(
            "INSERT INTO messages VALUES (?, ?, ?)", ((number, it, each.name) for it in each.messages)
        )


class Index:
    """Answers questions about one scheduler's fixes, which it names by number."""

    def __init__(self, scheduler: Scheduler, database: sqlite3.Connection) -> None:
        self._database = database
        versions = database.execute("SELECT version FROM releases ORDER BY rowid")
        self.releases = Releases(scheduler, [version for (version,) in versions])

    def numbered(self) -> Iterator[tuple[int, Fix]]:
        """Yield every fix with its number, the newest first."""
        query = "SELECT id, hash, written, subject, ticket, text, holding FROM fixes ORDER BY written DESC"
        for number, commit, written, subject, ticket, text, holding in self._database.execute(query):
            yield number, Fix(commit, written, subject, ticket, text, int(holding, 16))

    def changes(self) -> Iterator[tuple[int, str, str]]:
        """Yield each fix with the name and the path of each function that it changes."""
        return self._database.execute("SELECT fix, name, path FROM functions")

    def changing(self, function: str) -> Iterator[tuple[int, str]]:
        """Yield the fixes that change a function, each with the function's path."""
        return self._database.execute("SELECT fix, path FROM functions WHERE name = ?", (function,))

    def touching(self, name: str) -> list[int]:
        """Return the fixes that add or remove a line which uses this name."""
        return [fix for (fix,) in self._database.execute("SELECT fix FROM touched WHERE name = ?", (name,))]

    def used_by(self, function: str) -> dict[str, list[str]]:
        """Return the names that a function uses, by the path of each file that defines one of this name."""
        rows = self._database.execute("SELECT path, names FROM uses WHERE function = ?", (function,))
        return {path: names.split() for path, names in rows}

    def users(self, name: str) -> int:
        """Return how many functions use a name."""
        return sum(
            count for (count,) in self._database.execute("SELECT count FROM users WHERE name = ?", (name,))
        )

    def resembling(self, text: str) -> dict[int, float]:
        """Return the fixes that share words with a text, each with its score by BM25."""
        query = " OR ".join(f'"{word}"' for word in sorted({word.lower() for word in _WORD.findall(text)}))
        return dict(self._database.execute("SELECT rowid, -rank FROM words(?)", (query,))) if query else {}

    def changing_the_source_of(self, message: str) -> Iterator[tuple[int, str]]:
        """Yield the fixes that change a function which gives up with this message, each with its name."""
        query = "SELECT fix, function FROM messages WHERE instr(?, text)"
        return self._database.execute(query, ("".join(message.split()),))

    def changing_near(self, file: str, line: int, drift: int) -> Iterator[tuple[int, str]]:
        """Yield the fixes that change the function at about this line, each with its name."""
        query = (
            "SELECT fix, name FROM functions "
            "WHERE substr('/' || path, -length(?1)) = ?1 AND ?2 BETWEEN first_line - ?3 AND last_line + ?3"
        )
        return self._database.execute(query, (f"/{file}", line, drift))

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

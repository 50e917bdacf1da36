"""What each nightly run saw, in SQLite. No decision rests on it, and it holds nothing of a crash but its id."""

import sqlite3
import statistics
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from lab.campaign.cell import HUNT, Cell
from lab.campaign.changes import Change, ChangeKind, may_be_a_crash
from lab.compare.pairs import FAILURES
from lab.errors import LabError

NIGHTS_SHOWN = 30
_FORMAT = 1
_TABLES = f"""
BEGIN;
CREATE TABLE IF NOT EXISTS cells (
    night, scheduler, spec, name, version, image_id, verdict, retried, PRIMARY KEY (night, scheduler, spec, name));
CREATE TABLE IF NOT EXISTS findings (
    night, scheduler, spec, id, version, kind, summary, place, PRIMARY KEY (night, scheduler, spec, id));
CREATE TABLE IF NOT EXISTS unstable (night, scheduler, spec, place, PRIMARY KEY (night, scheduler, spec, place));
CREATE TABLE IF NOT EXISTS loads (
    night, scheduler, spec, figure, version, image_id, value, PRIMARY KEY (scheduler, spec, figure, image_id));
CREATE TABLE IF NOT EXISTS told (id PRIMARY KEY);
PRAGMA user_version = {_FORMAT};
COMMIT;
"""


@dataclass(frozen=True)
class Night:
    """One cell in one nightly run."""

    date: str
    version: str | None
    verdict: str
    flaked: bool
    """Whether it had to be run again, or gave another verdict than the last run on the same build."""


@dataclass(frozen=True)
class CellHistory:
    """One case on one spec, over the nightly runs."""

    scheduler: str
    spec: str
    case: str
    nights: Sequence[Night]

    @property
    def since(self) -> Night:
        """Return the run from which on it has had its present verdict."""
        first = len(self.nights) - 1
        while first and self.nights[first - 1].verdict == self.nights[-1].verdict:
            first -= 1
        return self.nights[first]

    @property
    def flakes(self) -> int:
        """Return in how many runs it has flaked."""
        return sum(night.flaked for night in self.nights)


@dataclass(frozen=True)
class FindingHistory:
    """One difference or failure on one spec, over the nightly runs."""

    scheduler: str
    spec: str
    id: str
    kind: str
    summary: str
    first_seen: str
    version: str
    last_seen: str
    nights: int
    flakes: int
    """In how many runs its observation was unstable."""


@dataclass(frozen=True)
class History:
    """All that the nightly runs of one baseline have seen."""

    cells: Sequence[CellHistory]
    findings: Sequence[FindingHistory]
    loads: dict[tuple[str, str], dict[str, list[tuple[str, float]]]]
    """For each scheduler and spec, each figure's value on each build, with that build's version."""


def path_beside(baseline: Path) -> Path:
    """Return where a baseline's history is."""
    return baseline.with_name(f"{baseline.stem}-history.sqlite")


@contextmanager
def _opened(path: Path) -> Iterator[sqlite3.Connection]:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with closing(sqlite3.connect(path, timeout=60)) as database, database:
            if database.execute("PRAGMA user_version").fetchone()[0] > _FORMAT:
                raise sqlite3.DatabaseError("a later batchlab has written it")
            database.executescript(_TABLES)
            yield database
    except sqlite3.Error as error:
        raise LabError(f"The history in {path} cannot be used, and is left as it is: {error}.") from error


def record(path: Path, cells: Sequence[Cell], changes: Sequence[Change]) -> History:
    """Store a nightly run, which is known by the time of its first cell, and return the history with it."""
    dates = [cell.date for cell in cells if cell.date]
    versions = {(cell.scheduler, cell.spec): cell.version for cell in cells if cell.version}
    with _opened(path) as database:
        if dates:
            night = min(dates).isoformat()
            for change in changes:
                if change.id and change.kind is not ChangeKind.UNTESTED:
                    place = (change.scheduler, change.spec)
                    row = (night, *place, change.id, versions.get(place), change.kind, "", "")
                    database.execute("INSERT OR IGNORE INTO findings VALUES (?, ?, ?, ?, ?, ?, ?, ?)", row)
            for cell in cells:
                _insert(database, (night, cell.scheduler, cell.spec), cell)
        return History(list(_cells(database)), list(_findings(database)), _loads(database))


def _insert(database: sqlite3.Connection, key: tuple[str, str, str], cell: Cell) -> None:
    if cell.case != HUNT and not cell.is_a_comparison:
        row = (
            *key,
            cell.case,
            cell.version,
            cell.image_id,
            cell.verdict,
            bool(cell.retried or cell.unconfirmed),
        )
        database.execute("INSERT OR REPLACE INTO cells VALUES (?, ?, ?, ?, ?, ?, ?, ?)", row)
    if not (cell.compared and (result := cell.compared.result)):
        return
    for each in () if cell.compared.for_information else result.differences:
        place = "" if may_be_a_crash(each.id, each.summary) else each.place
        # With a site, what a command printed may be the site's own.
        summary = each.summary if place and not result.site else ""
        found = (*key, each.id, cell.version, each.kind, summary, place)
        database.execute("INSERT OR REPLACE INTO findings VALUES (?, ?, ?, ?, ?, ?, ?, ?)", found)
    places = (
        f"{each.scenario}, {each.observation}" for each in result.unstable if each.observation != FAILURES
    )
    database.executemany("INSERT OR IGNORE INTO unstable VALUES (?, ?, ?, ?)", ((*key, it) for it in places))
    for figure in result.loads:
        name = f"{figure.load}: {figure.measure} of {figure.daemon}"
        sides = [(result.old, figure.before), (result.new, figure.after)]
        for release, values in sides[1:] if cell.compared.for_information else sides:
            value = (*key, name, release.version, release.image_id, statistics.median(values))
            database.execute("INSERT OR IGNORE INTO loads VALUES (?, ?, ?, ?, ?, ?, ?)", value)


def _cells(database: sqlite3.Connection) -> Iterator[CellHistory]:
    nights: dict[tuple[str, str, str], list[Night]] = defaultdict(list)
    query = """
        SELECT scheduler, spec, name, night, version, verdict,
            retried OR (image_id = lag(image_id) OVER earlier AND verdict != lag(verdict) OVER earlier)
        FROM cells WINDOW earlier AS (PARTITION BY scheduler, spec, name ORDER BY night)
        ORDER BY scheduler, name, spec, night"""
    for scheduler, spec, name, night, version, verdict, flaked in database.execute(query):
        nights[scheduler, spec, name].append(Night(night[:10], version, verdict, bool(flaked)))
    return (CellHistory(*key, own) for key, own in nights.items())


def _findings(database: sqlite3.Connection) -> Iterator[FindingHistory]:
    query = """
        WITH spans AS (
            SELECT scheduler, spec, id, min(night) AS night, max(night) AS last, count(*) AS nights
            FROM findings GROUP BY scheduler, spec, id)
        SELECT scheduler, spec, id, kind, trim(place || ': ' || summary, ': '), substr(night, 1, 10), version,
            substr(last, 1, 10), nights,
            (SELECT count(*) FROM unstable AS u WHERE (u.scheduler, u.spec, u.place) = (f.scheduler, f.spec, f.place))
        FROM spans JOIN findings AS f USING (scheduler, spec, id, night) ORDER BY last DESC, night DESC, f.rowid"""
    return (FindingHistory(*row) for row in database.execute(query))


def _loads(database: sqlite3.Connection) -> dict[tuple[str, str], dict[str, list[tuple[str, float]]]]:
    found: dict[tuple[str, str], dict[str, list[tuple[str, float]]]] = defaultdict(lambda: defaultdict(list))
    query = "SELECT scheduler, spec, figure, version, value FROM loads ORDER BY night, rowid"
    for scheduler, spec, figure, version, value in database.execute(query):
        found[scheduler, spec][figure].append((version, value))
    return found


def told(path: Path) -> set[str]:
    """Return the open findings of which a notification has told."""
    with _opened(path) as database:
        return {id for (id,) in database.execute("SELECT id FROM told")}


def set_told(path: Path, ids: Iterable[str]) -> None:
    """Replace those. One that is fixed and comes back is then news again."""
    with _opened(path) as database:
        database.execute("DELETE FROM told")
        database.executemany("INSERT OR IGNORE INTO told VALUES (?)", zip(ids))

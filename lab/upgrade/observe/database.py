"""The accounting database in a rehearsal: its dump, its conversion, and checksums of its records.

Nothing of a row leaves the node. The shell functions that this calls are in the scheduler's database.sh.
"""

import codecs
import gzip
import logging
import re
import time
import zlib
from dataclasses import dataclass
from pathlib import Path

from lab import interrupt
from lab.errors import InputError, LabError
from lab.runtime.node import program
from lab.trial.recording import Recording
from lab.upgrade.checkers.database_checks import without_rows
from lab.upgrade.observe.workload import SCRIPT, Workload
from lab.upgrade.record import JOB_SECONDS, Records

log = logging.getLogger(__name__)

# Loading, saving or converting a large database takes as long as it takes.
PATIENCE = 48 * 3600
_PIECE = 2**20


@dataclass(frozen=True)
class Dump:
    """The file that `--database` names."""

    path: Path
    size: int
    server: str | None
    """The version of the server that it was made from, if it says."""


def read_dump(path: Path) -> Dump:
    """Look at the beginning and the end of a dump, and raise InputError if it is none, or is cut off."""
    try:
        with gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb") as file:
            start = file.read(_PIECE).removeprefix(codecs.BOM_UTF8)
        with path.open("rb") as file:
            file.seek(max(0, (size := path.stat().st_size) - 4096))
            end = file.read()
    except (OSError, EOFError, zlib.error) as error:
        raise InputError(f"cannot read the dump {path}: {error}") from error
    if not re.search(rb"(?im)^(CREATE TABLE|-- (MySQL|MariaDB) dump)", start):
        raise InputError(f"{path} is not what mysqldump writes; give a .sql or a .sql.gz file in UTF-8")
    is_from_mysqldump = re.search(rb"(?m)^-- (MySQL|MariaDB) dump", start) and path.suffix.lower() != ".gz"
    if is_from_mysqldump and b"-- Dump completed" not in end:
        raise InputError(f"{path} is cut off: it does not end with mysqldump's line `-- Dump completed`")
    server = re.search(rb"(?im)^-- Server version:?\s+([\w.+~-]+)", start)
    return Dump(path, size, server[1].decode() if server else None)


def load(recording: Recording, workload: Workload, dump: Dump, daemon: str) -> None:
    """Stream the dump into the database, and start the daemon on it."""
    log.info("Loading %s (%.0f MB)", dump.path, dump.size / 1e6)
    [node] = recording.pool.targets("database")
    command = f"{SCRIPT} load_dump {dump.size} 2>&1; echo status $?"
    channel = node.container.open_channel(program(["bash", "-c", command], "root"))

    def send_and_listen() -> str:
        with dump.path.open("rb") as file:
            while piece := file.read(_PIECE):
                channel.send(piece)
        return channel.output.read().decode(errors="replace")

    try:
        *said, status = interrupt.blocking(send_and_listen, recording.waiter.tick).splitlines() or [""]
    finally:
        channel.close()
    if status != "status 0":
        raise InputError(f"{dump.path} does not load into MariaDB: {'; '.join(filter(None, said)) or status}")
    node.run(recording.pool.scheduler.control(node.init, "start", daemon, False, ())).check(
        f"starting {daemon}"
    )
    wait_until_it_answers(recording, workload)


def wait_until_it_answers(recording: Recording, workload: Workload) -> float | None:
    """Wait for as long as the daemon works on the database. Return how long that took, or None if it gave up."""
    started = progressed = time.monotonic()
    progress = ""
    while time.monotonic() - progressed < JOB_SECONDS:
        if workload.ask("database_answers", node="database", user="root").ok:
            return round(time.monotonic() - started, 1)
        if (now := workload.ask("database_progress", node="database", user="root").output) != progress:
            progress, progressed = now, time.monotonic()
        recording.waiter.sleep(0.2)
    return None


def count_unaccounted(recording: Recording, workload: Workload) -> int:
    """Wait until the accounting has every job of the lab's that has completed, and return how many it lacks."""
    missing = 0

    def has_all() -> bool:
        nonlocal missing
        answer = workload.ask("unaccounted")
        if not (count := re.search(r"(?m)^\d+$", answer.output)):
            raise LabError(f"the accounting could not be asked for the lab's jobs: {answer.tail}")
        missing = int(count[0])
        return not missing

    recording.waiter.until(has_all, JOB_SECONDS)
    return missing


def read_records(workload: Workload) -> dict[str, Records]:
    """Return the number and the checksums of the jobs, the associations and the QOSs."""
    answer = workload.ask("records", node="database", user="root", timeout=PATIENCE)
    if not answer.ok:
        raise LabError(f"the accounting records could not be read: {without_rows(answer.tail)}")
    found: dict[str, Records] = {}
    for kind, count, column, checksum in re.findall(r"(?m)^(\w+) (\d+) (\w+) (\d+)$", answer.output):
        found.setdefault(kind, Records(count=int(count))).checksums[column] = checksum
    return found

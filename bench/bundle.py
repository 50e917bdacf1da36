"""bundle on ten times the files, the names and the left-out keys. It compares CPU times."""

import json
import sys
import tarfile
import tempfile
from collections.abc import Callable
from pathlib import Path

from common import BATCHLAB, Targets, cost

CRASH = (
    Path(__file__).parent.parent / "tests/fixtures/logs/parallel-nonexistent/23.9.6/SchedLog"
).read_text()
TIME = "03/04/25 08:15:01"


def word(number: int) -> str:
    """Return a word of its own for each number. A host with a number would share its stem with the others."""
    return "private" + "".join(chr(ord("a") + int(digit)) for digit in str(number))


def files(count: int) -> dict[str, str]:
    """Return this many logs, each of which names a user."""
    return {
        f"StarterLog.slot1_{number}": f"{TIME} (pid:{number + 9}) Running job as user {word(number)}\n"
        for number in range(count)
    }


def names(count: int) -> dict[str, str]:
    """Return one log with this many hosts, addresses and users."""
    lines = (
        f"{TIME} Started shadow for job {number}.0 on slot1@{word(number)}.example.org "
        f"<10.0.{number >> 8}.{number & 255}:9618> for u{word(number)}@example.org\n"
        for number in range(count)
    )
    return {"SchedLog.old": "".join(lines)}


def keys(count: int) -> dict[str, str]:
    """Return this many keys, which are left out, and a log that quotes each."""
    found = {f"{number}.token": f"{word(number)}.\n" for number in range(count)}
    return found | {"SchedLog.old": "".join(f"{TIME} The job printed {key}" for key in found.values())}


def cpu_seconds(write: Callable[[int], dict[str, str]], count: int) -> float:
    """Return what a bundle of these files and a crash costs, after checking that it is whole and hides them."""
    with tempfile.TemporaryDirectory() as scratch:
        (logs := Path(scratch, "logs")).mkdir()
        given = write(count) | {"SchedLog": CRASH}
        for name, text in given.items():
            (logs / name).write_text(text)
        ran = cost([*BATCHLAB, "bundle", logs, "--json", "--out", Path(scratch, "out")])
        result = json.loads(ran.output)
        with tarfile.open(result["archive"]) as archive:
            texts = [file.read() for file in map(archive.extractfile, archive) if file]
        assert len(texts) + len(result["left_out"]) == len(given)
        assert not any(word(1).encode() in text for text in texts)
        return ran.cpu_seconds


def main() -> None:
    targets = Targets()
    for write in (files, names, keys):
        small, large = cpu_seconds(write, 1_000), cpu_seconds(write, 10_000)
        print(f"1,000 and 10,000 {write.__name__}: {small:.1f} s and {large:.1f} s of CPU")
        targets.at_most(f"10 times the {write.__name__}", large / small, 12)
    sys.exit(targets.missed)


if __name__ == "__main__":
    main()

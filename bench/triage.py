"""triage on a 1 GB SchedLog, against grep, and on hostile files."""

import gzip
import json
import os
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from common import BATCHLAB, Targets, best

LOGS = Path(__file__).parent.parent / "tests/fixtures/logs"
MARKERS = 'Caught signal|Stack dump for process|ERROR "|died due to signal|appears hung|fatal:'


def sched_log(path: Path, megabytes: int) -> int:
    """A real schedd's lines while it runs short jobs, repeated, with a real crash every 20 MB. Returns the crashes."""
    busy = b"".join(
        (LOGS / "startd-start-flaps/25.14.1/ap/SchedLog").read_bytes().splitlines(keepends=True)[60:]
    )
    crash = (LOGS / "parallel-nonexistent/23.9.6/SchedLog").read_bytes()
    with path.open("wb") as file:
        for number in range(megabytes // 20):
            file.write(busy * (20_000_000 // len(busy)))
            file.write(crash.replace(b"process 17 ", b"process %d " % (1000 + number)))
    return megabytes // 20


def distinct_failures(count: int) -> str:
    """Return a log with this many crashes and exceptions, no two of which are one bug."""
    parts = []
    for number in range(count):
        word = "".join(chr(ord("a") + int(digit)) for digit in str(number))
        crash = f"Stack dump for process {number + 1} at timestamp 1741076101 (2 frames)\n"
        crash += f"condor_schedd(unix_sig_coredump+0x1)[0x1]\ncondor_schedd(place_{word}+0x2)[0x2]\n"
        exception = f'03/04/25 08:15:01 (pid:{number + 1}) ERROR "No {word}" at line 1 in file schedd.cpp\n'
        parts.append(crash if number % 2 else exception)
    return "".join(parts)


def main() -> None:
    targets = Targets()
    with tempfile.TemporaryDirectory() as scratch:
        log = Path(scratch, "SchedLog")
        sched_log(log, 100)
        small = best([*BATCHLAB, "triage", "--json", log])
        crashes = sched_log(log, 1000)
        large, grep = best([*BATCHLAB, "triage", "--json", log]), best(["grep", "-cE", MARKERS, log])
        assert [failure["count"] for failure in json.loads(large.output)["failures"]] == [crashes]
        print(
            f"1 GB: triage {large.seconds:.1f} s, grep {grep.seconds:.1f} s; 100 MB: triage {small.seconds:.1f} s"
        )
        targets.at_most("triage / grep on 1 GB", large.seconds / grep.seconds, 3)
        targets.at_most("peak memory in MB", large.megabytes, 150)
        targets.at_most("1 GB / 100 MB", large.seconds / small.seconds, 11)
        seconds = []
        for count in (300, 3000):
            log.write_text(distinct_failures(count))
            ran = best([*BATCHLAB, "triage", "--json", log])
            assert len(json.loads(ran.output)["failures"]) == count
            seconds.append(ran.seconds)
        print(f"300 and 3000 distinct failures: {seconds[0]:.1f} s and {seconds[1]:.1f} s")
        targets.at_most("10 times the distinct failures", seconds[1] / seconds[0], 12)
        hostile: dict[str, Callable[[], bytes]] = {
            "a binary file": lambda: os.urandom(100_000_000),
            "a 100 MB line": lambda: b"x" * 100_000_000,
            "a 10 GB bomb": lambda: gzip.compress(b"nothing new\n" * 2**20) * 800,
        }
        for name, content in hostile.items():
            log.write_bytes(content())
            targets.at_most(
                f"{name} / the 1 GB log", best([*BATCHLAB, "triage", log]).seconds / large.seconds, 1
            )
    sys.exit(targets.missed)


if __name__ == "__main__":
    main()

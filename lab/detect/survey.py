"""What a set of logs shows, taken together."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from lab.detect import lines
from lab.detect.deaths import deaths
from lab.detect.failure import Failure
from lab.detect.formats import harmless
from lab.detect.reader import Reader
from lab.detect.sighting import Fact, Sighting


def find_failures(readers: Sequence[Reader]) -> list[Failure]:
    found = deaths(seen for reader in readers for seen in reader.events)
    # The latest are enough: only they can lie within the lines that a reader still holds.
    return found[:-20] + [_with_last_words(death, readers) for death in found[-20:]]


def _with_last_words(death: Failure, readers: Sequence[Reader]) -> Failure:
    """A Slurm daemon's crash is reported elsewhere, so its own log has to be asked what came before."""
    own = [reader for reader in readers if (reader.node, reader.daemon) == (death.node, death.daemon)]
    own = [reader for reader in own if not any(seen.file == death.file for seen in reader.events)]
    if not own or not death.daemon:
        return death
    said = max((reader.context() for reader in own), key=len)
    if death.time:
        times = [lines.parse(raw).time for raw in said]
        said = said[
            : next((index for index, time in enumerate(times) if time and time > death.time), len(said))
        ]
    return replace(death, before=tuple(said)) if said else death


def explanations(readers: Sequence[Reader], found: Iterable[Failure]) -> dict[str, str]:
    """Why the alarming lines that are no failure are none, each with an example."""
    notes = {why: line for reader in readers for why, line in reader.harmless.items()}
    fatal = {(death.file, death.line) for death in found if not death.orderly}
    for reader in readers:
        for seen in reader.events:
            if (seen.file, seen.line) not in fatal and (why := _why_harmless(seen)):
                notes.setdefault(why, seen.text)
    return notes


def _why_harmless(seen: Sighting) -> str | None:
    if seen.any_program and not seen.daemon:
        return harmless.OTHER_PROGRAM if seen.fact is not Fact.FATAL and seen.status != 0 else None
    if seen.fact is Fact.ENDED and seen.status in (0, 99):
        return harmless.ORDERLY_EXIT
    return {
        Fact.STARTED: harmless.STARTED if "STARTING UP" in seen.text else None,
        Fact.ASKED: harmless.ON_PURPOSE,
        Fact.STOPPING: harmless.STOPPING,
        Fact.JOB_ERROR: harmless.PASSED_ON,
        Fact.EXCEPTION: harmless.LIVED_ON,
        Fact.CRASHED: harmless.MERE_DUMP,
    }.get(seen.fact)

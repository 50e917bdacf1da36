"""Decides, for each process, whether it died and how."""

from bisect import bisect_left, insort
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import datetime

from lab.detect import daemons, frames
from lab.detect.failure import Failure, Kind
from lab.detect.lives import Life, lives
from lab.detect.sighting import Fact, Sighting

_EXCEPT_STATUS = 4


def deaths(events: Iterable[Sighting]) -> list[Failure]:
    everyone = lives(events)
    starts: dict[tuple[str, str | None], list[tuple[datetime, int]]] = defaultdict(list)
    for index, life in enumerate(everyone):
        if (start := life.last(Fact.STARTED)) and start.time and life.daemon not in daemons.PER_JOB:
            insort(starts[life.node, life.daemon], (start.time, index))
    found = []
    for index, life in enumerate(everyone):
        if death := _death(life):
            history = starts[death.node, death.daemon]
            later = bisect_left(history, (death.time or datetime.max, 0))
            restarted = next((time for time, other in history[later : later + 2] if other != index), None)
            found.append(replace(death, restarted=restarted))
    return sorted(found, key=lambda death: death.time or datetime.min)


def _death(life: Life) -> Failure | None:
    if life.daemon is None and all(seen.any_program for seen in life.events):
        return None
    reported = life.last(Fact.ENDED) or (life.last(Fact.JOB_ENDED) if life.daemon == "dagman" else None)
    end = reported or life.last(Fact.EXITING)
    crash = max(filter(_is_crash, life.all(Fact.CRASHED)), key=lambda seen: len(seen.stack), default=None)
    signal = next(
        (seen.signal for seen in (crash, *life.all(Fact.CRASHED), end) if seen and seen.signal), None
    )
    status = end.status if end and not crash else None
    exception = _fatal_exception(life, end, signal)
    hang = life.last(Fact.HUNG)

    kind: Kind
    if hang:
        kind, evidence = "hang", crash or hang
    elif (memory := life.last(Fact.OUT_OF_MEMORY)) and life.daemon and (memory.pid or signal):
        kind, evidence = "oom", end or memory
    elif exception:
        kind, evidence = "exception", exception
    elif crash:
        kind, evidence = "signal", crash
    elif end and signal and not (signal == 9 and _killed_by_its_parent(life, end)):
        kind, evidence = "signal", end
    elif end and not signal and not _routine(life, status):
        kind, evidence = "exception" if status == _EXCEPT_STATUS and not end.any_program else "exit", end
    else:
        return None

    return Failure(
        kind,
        life.daemon,
        life.node,
        life.pid,
        (end and end.time) or (hang and hang.time) or evidence.time,
        evidence.file,
        evidence.line,
        signal=signal,
        status=status,
        message=(hang or evidence).message or (next(_messages(life), None) if crash else None),
        stack=frames.below_handler(crash.stack) if crash else (),
        version=evidence.version or next((seen.version for seen in life.events if seen.version), None),
        before=evidence.before,
        view=evidence.view,
        platform=evidence.platform,
        confirmed=_is_certain(evidence) or bool(end or (crash and crash.signal)),
        reaped=bool(reported or (hang and hang.message)) or life.daemon in daemons.UNREPORTED,
    )


def _killed_by_its_parent(life: Life, end: Sighting) -> bool:
    """As at a fast shutdown. The schedd also vacates DAGMan that way, and logs nothing of it."""
    return life.daemon == "dagman" or (end.in_shutdown and life.daemon in daemons.PER_JOB)


def _is_crash(dump: Sighting) -> bool:
    """The schedd also dumps its stack just to complain, and then no signal handler is on it."""
    if dump.signal or dump.any_program or any(map(frames.is_handler, dump.stack[1:])):
        return True
    if dump.view:
        return not dump.parked
    return len(dump.stack) < 2 or any("sig_coredump" in str(frame) for frame in dump.stack)


def _is_certain(evidence: Sighting) -> bool:
    """A bare backtrace may be that of a process that is still running."""
    bare = evidence.fact is Fact.CRASHED and evidence.view and not evidence.signal
    return evidence.fact is not Fact.EXCEPTION and not bare


def _messages(life: Life) -> Iterator[str]:
    """What glibc said before it aborted."""
    return (seen.message for seen in life.all(Fact.CRASHED) if seen.message)


def _fatal_exception(life: Life, end: Sighting | None, signal: int | None) -> Sighting | None:
    if fatal := life.last(Fact.FATAL):
        return fatal
    exception = life.last(Fact.EXCEPTION)
    if exception is None or exception.lived_on or signal not in (None, 6):  # 6: ABORT_ON_EXCEPTION
        return None
    if end and end.status == _EXCEPT_STATUS:
        return exception
    answered_later = any(
        seen.file == exception.file and seen.line > exception.line for seen in life.all(Fact.STOPPING)
    )
    return None if answered_later else exception


def _routine(life: Life, status: int | None) -> bool:
    if life.daemon in daemons.PER_JOB:
        return status in daemons.PER_JOB[life.daemon] or bool(life.all(Fact.JOB_ERROR))
    # An admin command reaches a daemon as a message. Only a signal from outside is logged as caught.
    told = life.all(Fact.ASKED) or (life.all(Fact.STOPPING) and not life.all(Fact.SIGNALLED))
    return status in daemons.ORDERLY and bool(told)

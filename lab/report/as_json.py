"""Results as JSON. Keys may be added here, but never renamed or removed."""

from dataclasses import asdict
from datetime import datetime
from typing import Any

from lab.case import catalog
from lab.detect import stamps
from lab.detect.failure import Failure
from lab.detect.signature import Match
from lab.report import words
from lab.triage.advice import advise
from lab.triage.findings import Findings
from lab.trial.outcome import Outcome
from lab.trial.verdict import Trial

Json = dict[str, Any]

_LISTED_DEATHS = 1000


def _stamp(time: datetime | None) -> str | None:
    return stamps.spelled(time) if time else None


def failure(found: Failure) -> Json:
    death = found.example
    known = catalog.matching(found, Match.KNOWN)
    return {
        "daemon": death.daemon,
        "kind": death.kind,
        "signal": death.signal,
        "message": death.message,
        "headline": words.headline(death),
        "count": found.count,
        "frames": death.frames,
        "known": [case.name for case in known],
        "possible": [case.name for case in catalog.matching(found, Match.POSSIBLE) if not known],
        "status": death.status,
        "confirmed": any(each.confirmed for each in found.deaths),
        "version": found.version,
        "first": _stamp(min(found.times, default=None)),
        "last": _stamp(max(found.times, default=None)),
        "loop": found.is_loop,
        "before": found.lines_before,
        "advice": [asdict(advise(case, found.version)) for case in known],
        "stack": [str(frame) for frame in death.stack],
        "deaths": [
            {
                "node": each.node,
                "pid": each.pid,
                "time": _stamp(each.time),
                "restarted": _stamp(each.restarted),
                "file": each.file,
                "line": each.line,
            }
            for each in found.counted[:_LISTED_DEATHS]
        ],
    }


def trial(result: Trial) -> Json:
    return {
        "verdict": result.verdict.value,
        "seconds": result.seconds,
        "reason": result.reason,
        "run_dir": str(result.folder.path),
        "failures": [failure(found) for found in result.failures],
    }


def outcome(result: Outcome) -> Json:
    return {
        "case": result.case.name,
        "workaround": result.case.is_workaround,
        "version": result.release.version,
        "release": asdict(result.release),
        "verdict": result.verdict,
        "expected": result.expected,
        "reason": result.reason,
        "status": int(result.status),
        "hits": result.hits,
        "notes": list(result.notes),
        "failures": [failure(found) for found in result.failures],
        "run_dir": str(result.path) if result.path else None,
        "trials": [trial(each) for each in result.trials],
        "retried": [trial(each) for each in result.retried],
    }


def findings(found: Findings) -> Json:
    return {
        "failures": [failure(each) for each in found.failures],
        "harmless": [{"line": line, "why": why} for why, line in found.harmless.items()],
        "problems": found.problems,
        "skipped": found.skipped,
    }

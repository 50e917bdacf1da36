"""A bisection, for a terminal and as JSON."""

from pathlib import Path
from typing import Any

from lab.campaign.bisect import Boundaries, Search, boundaries
from lab.errors import Exit
from lab.report.terminal import STYLES, fields, say, shown, table


def status_of(search: Search) -> Exit:
    found = boundaries(search.candidates)
    if found.fixed or found.introduced:
        return Exit.EXPECTED
    # The boundary may lie at a release that could not be tested.
    return Exit.INCONCLUSIVE if any(each.skipped for each in search.candidates) else Exit.UNEXPECTED


def _by_line(search: Search) -> dict[str, Boundaries]:
    return {name: boundaries(line) for name, line in search.lines.items()}


def as_json(search: Search, folder: Path) -> dict[str, Any]:
    hits, trials = search.hit_rate
    return boundaries(search.candidates).as_json() | {
        "lines": [{"line": name, **found.as_json()} for name, found in _by_line(search).items()],
        "confidence": search.confidence,
        "hits": hits,
        "affected_trials": trials,
        "releases": [
            {
                key: getattr(each, key)
                for key in ("spec", "version", "line", "state", "hits", "misses", "troubles")
            }
            for each in search.candidates
        ],
        "status": int(status_of(search)),
        "run_dir": str(folder),
    }


def show(search: Search, folder: Path) -> None:
    found, style = boundaries(search.candidates), STYLES[status_of(search)]
    say()
    for verb, words, pairs in [
        ("INTRODUCED", ("last clean", "first affected"), found.introduced),
        ("FIXED", ("last affected", "first clean"), found.fixed),
    ]:
        for pair in pairs:
            ends = ", ".join(
                f"{word} {each.version} ({each.spec})" for word, each in zip(words, pair, strict=True)
            )
            where = f"on the line {pair[0].line}" if pair[0].line == pair[1].line else "between release lines"
            say(f"{verb} {where}: {ends}", style)
    if not found.fixed and not found.introduced:
        say("NO BOUNDARY among the releases that could be tested", style)
    say()
    table(
        [("RELEASE", "VERSION", "LINE", "RESULT", "HITS", "")]
        + [
            (
                each.spec,
                each.version or "",
                each.line,
                each.state,
                f"{each.hits}/{each.hits + each.misses}" * bool(each.hits + each.misses),
                "".join(each.troubles[-1:]),
            )
            for each in search.candidates
        ]
    )
    say()
    hits, trials = search.hit_rate
    fields(
        Confidence="none, as no release was hit and so there is no hit rate to go by"
        if search.confidence is None
        else f"{search.confidence:.0%} that every clean release is clean, at a hit rate of {hits}/{trials}",
        Evidence=shown(folder),
    )

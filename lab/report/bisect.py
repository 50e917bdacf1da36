"""A bisection, for a terminal."""

from lab.campaign.bisect import BisectResult
from lab.campaign.boundary_search import Candidate, boundaries
from lab.report.terminal import STYLES, fields, say, shown, table


def show(result: BisectResult) -> None:
    """Print each boundary, what each release gave, and how sure that is."""
    found, style = boundaries(result.releases), STYLES[result.status]
    say()
    for older, newer in found.introduced:
        say(
            f"INTRODUCED {_where(older, newer)}: last clean {_name(older)}, first affected {_name(newer)}",
            style,
        )
    for older, newer in found.fixed:
        say(f"FIXED {_where(older, newer)}: last affected {_name(older)}, first clean {_name(newer)}", style)
    if not found.fixed and not found.introduced:
        say("NO BOUNDARY among the releases that could be tested", style)
    say()
    table([("RELEASE", "VERSION", "LINE", "RESULT", "HITS", ""), *map(_row, result.releases)])
    say()
    for release in result.releases:
        for headline in release.other_failures:
            say(f"Another failure on {_name(release)}: {headline}", "yellow")
    confidence = "none, as no release was hit and so there is no hit rate to go by"
    if result.confidence is not None:
        rate = f"{result.hits}/{result.affected_trials}"
        confidence = f"{result.confidence:.0%} that every clean release is clean, at a hit rate of {rate}"
    fields(Confidence=confidence, Evidence=shown(result.run_dir))


def _name(release: Candidate) -> str:
    return f"{release.version} ({release.spec})"


def _where(older: Candidate, newer: Candidate) -> str:
    return f"on the line {older.line}" if older.line == newer.line else "between release lines"


def _row(release: Candidate) -> tuple[str, ...]:
    trials = release.hits + release.misses
    rate = f"{release.hits}/{trials}" if trials else ""
    trouble = release.troubles[-1] if release.troubles else ""
    return release.spec, release.version or "", release.line, release.state, rate, trouble

"""The hunt that a night can end with."""

from collections.abc import Sequence
from datetime import date
from pathlib import Path

from packaging.version import Version

from lab.campaign.cell import Cell
from lab.campaign.night import Change, Kind
from lab.hunt import hunt
from lab.release.release import Release
from lab.report import hunt as report
from lab.report import words
from lab.trial.folder import write_json


def hunt_newest(
    cells: Sequence[Cell], minutes: float, folder: Path, jobs: int | None
) -> tuple[list[Change], list[str]]:
    """On each scheduler's newest release, with the date as the seed. Returns changes and notes for the summary."""
    releases = sorted(
        (Release(**cell.release) for cell in cells if cell.release), key=lambda each: Version(each.version)
    )
    newest = {release.scheduler: release for release in releases}
    changes, notes = [], []
    for name, release in newest.items():
        one = hunt.Hunt(release, int(f"{date.today():%Y%m%d}"), folder / f"hunt-{name}")
        one.folder.mkdir()
        hunt.run(one, minutes / len(newest), minutes / len(newest), jobs)
        write_json(one.folder / "hunt.json", report.as_json(one))
        notes.append(f"The hunt on {name} {release.version}: {report.headline(one)}.")
        for finding in (each for each in one.findings if not each.known):
            where = (finding.case_file or finding.evidence).relative_to(folder)
            detail = f"{words.headline(finding.failure.example)} ({where})"
            changes.append(Change(Kind.NEW_FAILURE, "a hunt", name, release.spec, detail))
        changes += [
            Change(Kind.UNTESTED, "a hunt", name, release.spec, doubt) for doubt in filter(None, [one.doubt])
        ]
    return changes, notes

"""What a known bug means for the version that the user has."""

from dataclasses import dataclass

from packaging.version import Version

from lab import schedulers
from lab.case.schema import Case


@dataclass(frozen=True)
class Advice:
    case: str
    title: str
    fixed_in: list[str]
    """The user's own release line first, then the lines that they could move up to."""
    fix: str | None
    """The fixed release on the user's own line."""
    remark: str | None
    workaround: str | None
    reproduce: str
    references: list[str]


def advise(case: Case, version: str | None) -> Advice:
    known = case.definition
    fixes, own, remark = list(known.fixed_in), None, None
    if version:
        line = schedulers.named(known.scheduler).release_line
        fixes.sort(key=lambda fix: (line(fix) != line(version), Version(fix) < Version(version)))
        own = next((fix for fix in fixes if line(fix) == line(version)), None)
        if known.expected(version) == "clean":
            own, remark = (
                None,
                f"{version} is not thought to have this bug, so it may be back, or be another one",
            )
        elif fixes and not own:
            remark = f"no release on the line of {version} is known to fix it"
    if "reproduced" not in known.tested_on.values():
        remark = "the case recreates the setting of this crash, but has never been seen to trigger it"
    official = version and schedulers.named(known.scheduler).download_site
    command = f"batchlab repro {case.name}" + (f" --release {version}" if official else "")
    workaround = known.workaround.summary if known.workaround else None
    return Advice(case.name, known.title, fixes, own, remark, workaround, command, list(known.references))

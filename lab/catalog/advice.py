"""Says what a known bug means for the version that the user has."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from packaging.version import Version

from lab import schedulers
from lab.case.schema import Case
from lab.schedulers.protocol import Scheduler


@dataclass(frozen=True)
class Advice:
    """Advice tells a user how to get rid of one known bug, and how to reproduce it."""

    case: str
    title: str
    fixed_in: list[str]
    """The user's own release line comes first, then later versions, earlier ones, and text that is no version."""
    fix: str | None
    """The fixed release on the user's own line."""
    remark: str | None
    """A caution, such as that no release on the user's line is known to fix it."""
    workaround: str | None
    """How to avoid the bug without upgrading."""
    reproduce: str
    """The command that reproduces it."""
    references: list[str]


def advise(case: Case, version: str | None) -> Advice:
    """Return which release fixes the case's bug for a user of this version, and how to reproduce it."""
    definition = case.definition
    scheduler = schedulers.named(definition.scheduler)
    installed, own_line = _as_version(version), _release_line(scheduler, version)

    def is_on_own_line(fix: str) -> bool:
        return own_line is not None and _release_line(scheduler, fix) == own_line

    def rank(fix: str) -> tuple[bool, bool, bool]:
        fixed = _as_version(fix)
        is_earlier = fixed is not None and installed is not None and fixed < installed
        return fixed is None, not is_on_own_line(fix), is_earlier

    fixes = sorted(definition.fixed_in, key=rank)
    own_fix, remark = next(filter(is_on_own_line, fixes), None), None
    if version and installed and definition.expected(version) == "clean":
        own_fix = None
        remark = f"{version} is not thought to have this bug, so it may be back, or be another one"
    elif version and fixes and not own_fix:
        remark = f"no release on the line of {version} is known to fix it"
    elif not fixes and (clean := _clean_since(definition.tested_on, installed)):
        remark = f"no fix is known, but the case was clean on {clean}, so a later release may be rid of it"
    if "reproduced" not in definition.tested_on.values():
        remark = "the case recreates the setting of this crash, but has never been seen to trigger it"
    command = f"batchlab repro {case.name if case.is_shipped else case.path}"
    if version and scheduler.has_official_binaries:
        command += f" --release {version}"
    workaround = definition.workaround.summary if definition.workaround else None
    references = list(definition.references)
    return Advice(case.name, definition.title, fixes, own_fix, remark, workaround, command, references)


def _clean_since(tested_on: Mapping[str, str], installed: Version | None) -> str | None:
    """Return the first release that was clean after the user's, and after all on which the bug was reproduced."""
    tried = {
        version: (text, verdict) for text, verdict in tested_on.items() if (version := _as_version(text))
    }
    affected = [version for version, (_, verdict) in tried.items() if verdict == "reproduced"]
    last = max([*affected, installed or Version("0")])
    return next((tried[version][0] for version in sorted(tried) if version > last), None)


def _as_version(text: str | None) -> Version | None:
    """Return the version, or None for text such as `main`."""
    try:
        return Version(text or "")
    except ValueError:
        return None


def _release_line(scheduler: Scheduler, text: str | None) -> str | None:
    """Return a version's release line. Text that is no version has none, and nor has `24`, which spans several."""
    major_and_minor = re.search(r"\d+\.\d+", text or "")
    version = _as_version(text)
    if major_and_minor and version and len(version.release) > 1:
        return scheduler.release_line(major_and_minor[0])
    return None

"""Tells what batchlab wrote from the logs that lie beside it. Its reports quote crashes, but are no evidence."""

import filecmp
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

# Every file that `json_format.Format` writes begins like this, whatever its name and its format.
_STORED_JSON = re.compile(rb'\{\s*"format": *\d+,')
_CASE_KEYS = [re.compile(rb"(?m)^%b:" % key) for key in (b"title", b"scheduler")]
_HEAD_BYTES = 64 * 1024
# These have common names, so they are batchlab's only beside one of the stored files that they are made from.
_RENDERED = ("report.html", "junit.xml", "summary.md")
_RENDERED_FROM = ("report.json", "upgrade.json")


def run_folders(paths: Sequence[Path]) -> list[Path]:
    """Return the trials' folders in or under these paths."""
    headers = (header for path in paths if path.is_dir() for header in path.rglob("trial.json"))
    return sorted({header.parent for header in headers if (header.parent / "case.yaml").exists()})


def reports_among(paths: Iterable[Path]) -> set[Path]:
    """Return the files that are batchlab's stored results, case files or reports, or copies of those reports."""
    files = [path for path in paths if path.is_file()]  # a pipe can be read only once
    rendered = [file for file in files if is_rendered(file)]
    return {
        file
        for file in files
        if is_stored(file) or is_case(file) or any(_is_copy(file, report) for report in rendered)
    }


def is_stored(file: Path) -> bool:
    """Return whether a file is JSON that batchlab has stored."""
    return bool(_STORED_JSON.match(_head(file)))


def is_case(file: Path) -> bool:
    """Return whether a file is a case."""
    return file.suffix == ".yaml" and all(key.search(_head(file)) for key in _CASE_KEYS)


def is_rendered(file: Path) -> bool:
    """Return whether a file is a report that batchlab has made from a stored result."""
    return file.name in _RENDERED and any(is_stored(file.with_name(name)) for name in _RENDERED_FROM)


def _is_copy(file: Path, report: Path) -> bool:
    """Return whether a file is this report, or the copy of it that `--html`, `--junit` or `--markdown` asked for."""
    try:
        return file == report or filecmp.cmp(file, report, shallow=False)
    except OSError:
        return False


def _head(file: Path) -> bytes:
    """Return a file's beginning. One that cannot be read has none, and is reported when it is read as a log."""
    try:
        with file.open("rb") as stream:
            return stream.read(_HEAD_BYTES)
    except OSError:
        return b""

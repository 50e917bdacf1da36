"""Keeps what each scenario gave on a build with a site, so that no comparison runs it there again."""

import hashlib
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path

from filelock import FileLock

from lab import settings
from lab.case.schema import Case
from lab.compare.folder import Side, add_run, runs_in
from lab.errors import InputError
from lab.runfolder.observations import Observed

# These decide what a scenario's commands meet. How their output is read does not matter, since it is kept raw.
_CODE = ("node", "pool", "schedulers", "site", "trial")


@cache
def _code_digest() -> bytes:
    digest = hashlib.sha256()
    for path in sorted(path for folder in _CODE for path in (settings.PACKAGE / folder).rglob("*.*")):
        if path.is_file() and "__pycache__" not in path.parts and path.stem not in ("suite", "features"):
            digest.update(path.read_bytes())
    return digest.digest()


def _folder(side: Side, case: Case) -> Path:
    build = hashlib.sha256(
        _code_digest() + f"{side.release.image_id} {side.site_checksum}".encode()
    ).hexdigest()
    root = settings.cache_dir("observations")
    root.chmod(0o700)
    return root / build[:16] / hashlib.sha256(case.source).hexdigest()[:16]


def runs(side: Side, case: Case) -> Iterator[Observed]:
    """Yield the runs that are cached."""
    with suppress(InputError):
        yield from runs_in(_folder(side, case))


def add(side: Side, case: Case, observed: Observed) -> None:
    """Keep a run, unless it stopped among other scenarios or shows only that the machine was in trouble."""
    was_hindered = observed.sharing == "busy" and any(output.timed_out for output in observed.outputs)
    if observed.is_evidence and not was_hindered:
        with FileLock(settings.cache_dir("locks") / "observations.lock"):
            add_run(_folder(side, case), observed)

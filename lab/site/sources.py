"""Opens what an admin has given as a folder, a file or an archive, and tells tools' output from the other files."""

import codecs
import re
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

import webencodings

from lab import schedulers
from lab.errors import InputError
from lab.schedulers.protocol import Scheduler
from lab.schedulers.site_files import SiteFile
from lab.schedulers.tool_output import ToolOutput
from lab.site import folder

MAX_OUTPUT_BYTES, MAX_JSON_BYTES = 8 * 2**30, 2**30
_ARCHIVE = re.compile(r"(?i)\.(tar(\.\w+)?|tgz|tbz2?|txz|zip)$")
_HEAD_BYTES = 256 * 1024
_OF_ANY_SCHEDULER = (
    ToolOutput("capture", "batchlab capture", [r"\Abatchlab capture \d"]),
    ToolOutput("groups", "id", [r"\Auid=\d+\(\S+\) gid=\d+"]),
)


@dataclass(frozen=True)
class Output:
    """A file with what one of the scheduler's tools has printed. It may be far too large to hold in memory."""

    kind: ToolOutput
    path: Path
    inside: PurePosixPath
    """Its path within what was given."""
    shown: str
    encoding: str

    @property
    def complaint(self) -> str:
        """Return why it cannot be used, or nothing if it can."""
        if not self.kind.needed:
            return ""
        return f"this is the output of {self.kind.command}; give that of `{self.kind.needed}`"

    def lines(self) -> Iterator[str]:
        """Yield its lines."""
        with self.path.open(encoding=self.encoding, errors="replace") as file:
            yield file.readline().removeprefix(codecs.BOM_UTF8.decode())
            yield from file


@dataclass(frozen=True)
class Source:
    """What was found at one path."""

    files: list[SiteFile]
    outputs: list[Output]


@contextmanager
def opened(path: Path, scheduler: Scheduler) -> Iterator[Source]:
    """Yield the files at a path. Those of an archive are in a private folder until the block ends."""
    if not path.exists():
        raise InputError(f"there is no folder {path}")
    if not (path.is_file() and _ARCHIVE.search(path.name)):
        yield _sorted_out(path, path if path.is_dir() else path.parent, scheduler)
        return
    with tempfile.TemporaryDirectory(prefix="batchlab-") as scratch:
        top = unpacked(path, Path(scratch))
        yield _sorted_out(top, path / top.relative_to(scratch), scheduler)


def unpacked(archive: Path, into: Path) -> Path:
    """Unpack an archive, and return the folder that has all of it. Raise InputError if that leaves a file out."""
    import archivey  # few commands need it, and it is slow to import

    limits = archivey.ExtractionLimits(MAX_OUTPUT_BYTES, max_entries=5 * folder.MAX_FILES)
    try:
        with archivey.open_archive(archive) as reader:
            reader.extract_all(
                into, filter=archivey.sanitize_names, abort_on=["blocked_member"], limits=limits
            )
    except (archivey.ArchiveyError, OSError) as error:
        raise InputError(
            f"cannot unpack {archive}: {error}. `tar -h` packs the files that links lead to"
        ) from error
    inside = [each for each in into.iterdir() if each.name != "__MACOSX"]
    is_wrapped = len(inside) == 1 and inside[0].is_dir() and not folder.role_named(inside[0].name)
    return inside[0] if is_wrapped and inside[0].name not in ("etc", "config.d") else into


def _sorted_out(path: Path, shown_as: Path, scheduler: Scheduler) -> Source:
    root = path if path.is_dir() else path.parent
    paths = folder.paths_in(path, shown_as)
    if path.is_file() and path.name == "slurm.conf":
        paths = folder.with_neighbours(path, scheduler.config_format().read_unasked)
    found = {
        each: _recognised(each, PurePosixPath(each.relative_to(root)), shown_as, scheduler) for each in paths
    }
    for other in schedulers.SCHEDULERS.values() if path.is_file() and not found[path] else ():
        if output := _recognised(path, PurePosixPath(path.name), shown_as, other):
            raise InputError(f"{path} is the output of {output.kind.command}; give --scheduler {other.name}")
    plain = [each for each, output in found.items() if output is None]
    return Source(folder.read_files(plain, root, shown_as), list(filter(None, found.values())))


def _recognised(path: Path, inside: PurePosixPath, shown_as: Path, scheduler: Scheduler) -> Output | None:
    shown = str(shown_as / inside)
    try:
        with path.open("rb") as file:
            head, encoding = webencodings.decode(file.read(_HEAD_BYTES), "utf-8")
    except OSError as error:
        raise InputError(f"cannot read {shown}: {error.strerror}") from error
    if (
        head.startswith("#!")
        or "\0" in head
        or re.search(r"\.(lua|py|md|sub|submit|sbatch)$|(?i:readme)", path.name)
    ):
        return None
    kinds = (*_OF_ANY_SCHEDULER, *scheduler.output_format().outputs)
    if not (kind := next((each for each in kinds if each.fits(head)), None)):
        return None
    is_json = re.search(r'(?m)^[ \[{]*"\w+" ?:', head)
    if path.stat().st_size > (most := MAX_JSON_BYTES if is_json else MAX_OUTPUT_BYTES):
        raise InputError(f"{shown} is larger than {most // 2**30} GiB; give fewer days")
    return Output(kind, path, inside, shown, encoding.codec_info.name)

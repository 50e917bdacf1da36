"""Takes a release from a build on the user's disk. Archives are read here, but unpacked only in a container."""

import hashlib
import lzma
import re
import tarfile
import zlib
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import zstandard

from lab import interrupt
from lab.errors import InputError
from lab.release import platforms
from lab.release.sources import official, vendors
from lab.release.sources.protocol import Method, Source
from lab.runtime.protocol import Runtime
from lab.schedulers.protocol import Scheduler

_ARCHIVE_ERRORS = (tarfile.TarError, EOFError, zlib.error, lzma.LZMAError, OSError)
# HTCondor's credmons conflict with each other, and the lab uses the local one. It also gives each node its role itself.
_NOT_NEEDED = re.compile(
    r"\.src\.rpm$|-(dbg|dbgsym|debuginfo|debugsource|doc|dev|devel|tests?|tarball|credmon-(vault|multi))(-ohpc)?[-_]\d"
    r"|^(mini(ht)?condor|condor-(ap|ep|annex-ec2))[-_]\d"
)
_HTCONDOR_PACKAGE = re.compile(r"condor[-_](\d+\.\d+\.\d+)-")
_RPM_HEADER_BYTES = 2**20


def source_at(runtime: Runtime, path: Path, program: str) -> Source:
    """Return the source for a tarball, a prefix or packages. `program` is a daemon that the build must have."""
    if not path.is_file() and not path.is_dir():
        raise InputError(f"{path} is no build: it is neither a file nor a folder")
    if path.is_file() and path.suffix not in (".deb", ".rpm"):
        return Tarball(runtime, path, program)
    listed = sorted([*path.glob("*.deb"), *path.glob("*.rpm")]) if path.is_dir() else [path]
    if packages := tuple(file for file in listed if not _NOT_NEEDED.search(file.name)):
        if len({file.suffix for file in packages}) > 1:
            raise InputError(f"{path} holds both .deb and .rpm files; give a folder with one kind")
        return Packages(packages)
    return Prefix(runtime, path, program)


def state_of(files: Iterable[Path]) -> str:
    """Return text that changes when the files are rebuilt. Sizes and times are far quicker to read than gigabytes."""
    states = ((str(file), file.lstat()) for file in sorted(files))
    return repr([(name, state.st_size, state.st_mtime_ns, state.st_ctime_ns) for name, state in states])


def _no_daemons(path: Path, program: str) -> InputError:
    return InputError(
        f"{path} holds no daemons: there is no sbin/{program} in it. A client-only build, such as "
        "conda-forge's or PyPI's HTCondor, cannot run a pool."
    )


@dataclass(frozen=True)
class Prefix:
    """This source is a folder that `make install` filled."""

    runtime: Runtime
    path: Path
    program: str
    method: Method = "tree"

    def _daemon(self) -> Path:
        places = (self.path / folder / self.program for folder in ("sbin", "usr/sbin", "bin"))
        if daemon := next((place for place in places if place.is_file()), None):
            return daemon
        raise _no_daemons(self.path, self.program)

    def identity(self) -> str:
        self._daemon()
        return state_of(self.path.rglob("*"))

    def base(self) -> str:
        daemon = self._daemon()
        libraries = daemon.parent.parent.glob("lib*/libcondor_utils*.so")
        program = daemon.read_bytes()
        platforms.check_cpu(program, str(self.path), self.runtime.info().architecture)
        return platforms.base_for([program, *(library.read_bytes() for library in libraries)])

    def delivery(self, scratch: Path) -> list[Path]:
        def pack(entry: tarfile.TarInfo) -> tarfile.TarInfo:
            interrupt.check()
            return entry

        with tarfile.open(scratch / "prefix.tar", "w") as tar:
            tar.add(self.path, "prefix", filter=pack)
        return [scratch / "prefix.tar"]

    def may_contain(self, scheduler: Scheduler) -> bool:
        return bool(self._daemon())


@dataclass(frozen=True)
class Tarball:
    """This source is a release tarball, or a prefix that was packed up."""

    runtime: Runtime
    path: Path
    program: str
    method: Method = "tree"

    def identity(self) -> str:
        with self.path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()

    def base(self) -> str:
        found: dict[str, bytes] = {}
        try:
            with tarfile.open(self.path) as tar:
                for entry in tar:
                    interrupt.check()
                    name = re.search(rf"bin/({self.program})$|/(libcondor_utils)[^/]*\.so$", entry.name)
                    if name and entry.isfile() and (file := tar.extractfile(entry)):
                        found[name[1] or name[2]] = file.read(platforms.LARGEST_PROGRAM)
                        found["top folder"] = entry.name.encode()
        except _ARCHIVE_ERRORS as error:
            reason = str(error).splitlines()[0].rstrip(":")
            raise InputError(f"{self.path} is not a tarball, or is damaged or cut off ({reason})") from error
        if self.program not in found:
            raise _no_daemons(self.path, self.program)
        platforms.check_cpu(found[self.program], str(self.path), self.runtime.info().architecture)
        return platforms.base_for([self.path.name.encode(), *found.values()])

    def delivery(self, scratch: Path) -> list[Path]:
        return [self.path]

    def may_contain(self, scheduler: Scheduler) -> bool:
        return bool(self.base())


@dataclass(frozen=True)
class Packages:
    """This source is a set of .deb or .rpm files."""

    files: tuple[Path, ...]
    method: Method = "packages"

    def identity(self) -> str:
        return state_of(self.files)

    def base(self) -> str:
        for file in self.files:
            platforms.check_rpm_platform(file.name)
        return platforms.base_for(
            [clue for file in self.files for clue in (file.name.encode(), _control(file))]
        )

    def delivery(self, scratch: Path) -> tuple[Path, ...]:
        """Return the packages, and HTCondor's repository if they need its pelican, which no distribution has."""
        if not any(file.name.startswith("pelican") for file in self.files):
            for file in self.files:
                if (named := _HTCONDOR_PACKAGE.match(file.name)) and _needs_pelican(file):
                    repository = vendors.htcondor_repository(official.series_of(named[1]), "release")
                    return (*self.files, *repository.delivery(scratch))
        return self.files

    def may_contain(self, scheduler: Scheduler) -> bool:
        return any(scheduler.name.removeprefix("ht") in file.name for file in self.files)


def _needs_pelican(package: Path) -> bool:
    with package.open("rb") as file:
        return b"pelican" in (file.read(_RPM_HEADER_BYTES) if package.suffix == ".rpm" else _control(package))


def _control(package: Path) -> bytes:
    """Return what tells where a .deb was built, or nothing if it cannot be read.

    That is its dependencies, after the word zstd if it is packed with that.
    """
    with package.open("rb") as file, suppress(KeyError, zstandard.ZstdError, *_ARCHIVE_ERRORS):
        file.seek(132)  # past ar's magic, the debian-binary member, and the next member's header
        is_zstd = file.peek(4).startswith(zstandard.FRAME_HEADER)
        with tarfile.open(fileobj=zstandard.open(file) if is_zstd else file, mode="r|*") as tar:
            for entry in tar:
                if entry.name == "./control" and (control := tar.extractfile(entry)):
                    depends = re.findall(rb"(?m)^Depends:.*", control.read())
                    return b" ".join([b"zstd", *depends] if is_zstd else depends)
    return b""

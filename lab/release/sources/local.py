"""Takes a release from a build on the user's disk. Archives are read here, but unpacked only in a container."""

import hashlib
import io
import lzma
import re
import tarfile
import zlib
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import archivey
import arpy

from lab import interrupt
from lab.errors import InputError
from lab.release import platforms
from lab.release.sources.protocol import Method, Source
from lab.runtime.protocol import Runtime
from lab.schedulers.builds import Builds

_NOT_NEEDED = r"\.src\.rpm$|-(dbg|dbgsym|debuginfo|debugsource|doc|dev|devel|tests?|tarball)(-ohpc)?[-_]\d"
_RPM_HEADER_BYTES = 2**20


def source_at(runtime: Runtime, path: Path, builds: Builds) -> Source:
    """Return the source for a tarball, a prefix or packages."""
    if not path.is_file() and not path.is_dir():
        raise InputError(f"{path} is no build: it is neither a file nor a folder")
    if path.is_file() and path.suffix not in (".deb", ".rpm"):
        return Tarball(runtime, path, builds)
    listed = sorted([*path.glob("*.deb"), *path.glob("*.rpm")]) if path.is_dir() else [path]
    not_needed = re.compile(f"{_NOT_NEEDED}|{builds.unneeded_packages}")
    if packages := tuple(file for file in listed if not not_needed.search(file.name)):
        if len({file.suffix for file in packages}) > 1:
            raise InputError(f"{path} holds both .deb and .rpm files; give a folder with one kind")
        return Packages(packages, builds)
    return Prefix(runtime, path, builds)


def state_of(files: Iterable[Path]) -> str:
    """Return text that changes when the files are rebuilt. Sizes and times are far quicker to read than gigabytes."""
    states = ((str(file), file.lstat()) for file in sorted(files))
    return repr([(name, state.st_size, state.st_mtime_ns, state.st_ctime_ns) for name, state in states])


def _no_daemons(path: Path, program: str) -> InputError:
    return InputError(
        f"{path} holds no daemons: there is no sbin/{program} in it. A client-only build, such as "
        "conda-forge's or PyPI's, cannot run a pool."
    )


@dataclass(frozen=True)
class Prefix:
    """This source is a folder that `make install` filled."""

    runtime: Runtime
    path: Path
    builds: Builds
    method: Method = "tree"

    def _daemon(self) -> Path:
        places = (self.path / folder / self.builds.main_program for folder in ("sbin", "usr/sbin", "bin"))
        if daemon := next((place for place in places if place.is_file()), None):
            return daemon
        raise _no_daemons(self.path, self.builds.main_program)

    def identity(self) -> str:
        self._daemon()
        return state_of(self.path.rglob("*"))

    def base(self) -> str:
        daemon = self._daemon()
        libraries = [
            file
            for file in daemon.parent.parent.glob("lib*/*")
            if re.fullmatch(self.builds.platform_library, file.name)
        ]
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

    def may_contain(self, scheduler: str) -> bool:
        return bool(self._daemon())


@dataclass(frozen=True)
class Tarball:
    """This source is a release tarball, or a prefix that was packed up."""

    runtime: Runtime
    path: Path
    builds: Builds
    method: Method = "tree"

    def identity(self) -> str:
        with self.path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()

    def base(self) -> str:
        program, found = self.builds.main_program, dict[str, bytes]()
        wanted = re.compile(rf"bin/({program})$|/(?:{self.builds.platform_library})$")
        try:
            with tarfile.open(self.path) as tar:
                for entry in tar:
                    interrupt.check()
                    if (
                        (name := wanted.search(entry.name))
                        and entry.isfile()
                        and (file := tar.extractfile(entry))
                    ):
                        found[name[1] or "library"] = file.read(platforms.LARGEST_PROGRAM)
                        found["top folder"] = entry.name.encode()
        except (tarfile.TarError, EOFError, zlib.error, lzma.LZMAError, OSError) as error:
            reason = str(error).splitlines()[0].rstrip(":")
            raise InputError(f"{self.path} is not a tarball, or is damaged or cut off ({reason})") from error
        if program not in found:
            raise _no_daemons(self.path, program)
        platforms.check_cpu(found[program], str(self.path), self.runtime.info().architecture)
        return platforms.base_for([self.path.name.encode(), *found.values()])

    def delivery(self, scratch: Path) -> list[Path]:
        return [self.path]

    def may_contain(self, scheduler: str) -> bool:
        return bool(self.base())


@dataclass(frozen=True)
class Packages:
    """This source is a set of .deb or .rpm files."""

    files: tuple[Path, ...]
    builds: Builds
    method: Method = "packages"

    def identity(self) -> str:
        return state_of(self.files)

    def base(self) -> str:
        for file in self.files:
            platforms.check_rpm_platform(file.name)
        controls = (_control(file) for file in self.files if file.suffix == ".deb")
        return platforms.base_for([*(file.name.encode() for file in self.files), *controls])

    def delivery(self, scratch: Path) -> tuple[Path, ...]:
        repository = self.builds.repository_for({file.name: _header(file) for file in self.files})
        return (*self.files, *(repository.delivery(scratch) if repository else ()))

    def may_contain(self, scheduler: str) -> bool:
        return any(self.builds.package_word in file.name for file in self.files)


def _header(package: Path) -> bytes:
    """Return a part of a package that names its dependencies."""
    with package.open("rb") as file:
        return file.read(_RPM_HEADER_BYTES) if package.suffix == ".rpm" else _control(package)


def _control(package: Path) -> bytes:
    """Return what tells where a .deb was built, or nothing if it cannot be read.

    That is its dependencies, after the name of the member that has them, which says how it is packed.
    """
    with (
        suppress(arpy.ArchiveFormatError, archivey.ArchiveyError, LookupError),
        arpy.Archive(str(package)) as deb,
    ):
        name = deb.namelist()[1]
        with archivey.open_archive(io.BytesIO(deb.open(name).read())) as tar:
            return b" ".join([name, *re.findall(rb"(?m)^Depends:.*", tar.read("control"))])
    return b""

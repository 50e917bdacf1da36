"""Files on their way into a container."""

import io
import tarfile
import time
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from lab.node.paths import AGENT


@dataclass(frozen=True)
class File:
    """The content, mode and owner of one file."""

    content: str | bytes
    mode: int = 0o644
    uid: int = 0

    @property
    def data(self) -> bytes:
        """Return the content as bytes."""
        return self.content.encode() if isinstance(self.content, str) else self.content

    @property
    def secret(self) -> bool:
        """Return whether only its owner may read it, which keeps it out of run folders."""
        return not self.mode & 0o044


def as_a_package(*patterns: str) -> dict[str, File]:
    """Return these files of lab/node by the paths at which a node can import them under their own names."""
    here = Path(__file__).parent
    found = (path for pattern in patterns for path in sorted(here.glob(pattern)))
    return {f"{AGENT}/lab/node/{path.relative_to(here)}": File(path.read_bytes()) for path in found}


def archive(files: Mapping[str, File]) -> bytes:
    """Pack files, given by absolute path, into a tar archive to be unpacked at the root."""
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w") as tar:
        for path, file in files.items():
            data = file.data
            entry = tarfile.TarInfo(path.lstrip("/"))
            entry.size, entry.mode, entry.mtime = len(data), file.mode, int(time.time())
            entry.uid = entry.gid = file.uid
            tar.addfile(entry, io.BytesIO(data))
    return buffer.getvalue()

"""Gets the files that a release spec names onto a worker, which keeps them in its cache."""

import hashlib
import os
import re
import shutil
import subprocess
import tarfile
from dataclasses import dataclass
from pathlib import Path

from lab import settings
from lab.case import specs
from lab.release.sources.local import state_of

PIECE = 32 * 2**20


@dataclass(frozen=True)
class Upload:
    """An upload is one file or folder of the user's, and the place in a spec where that is named."""

    path: Path
    digest: str
    before: str = ""
    after: str = ""

    def pack(self, scratch: Path) -> Path:
        """Return an archive of it. This runs on the user's machine, and the other methods on a worker."""
        archive = scratch / f"{self.digest}.tar"
        if not archive.exists():
            # Packages may be links into a repository, while a prefix's links are part of it.
            has_packages = any(self.path.glob("*.deb")) or any(self.path.glob("*.rpm"))
            with tarfile.open(archive, "w", dereference=has_packages) as tar:
                tar.add(self.path, self.path.name)
        return archive

    @property
    def _folder(self) -> Path:
        return settings.cache_dir("downloads") / f"upload-{self.digest}"

    @property
    def _draft(self) -> Path:
        return self._folder.with_suffix(f".{os.getpid()}")

    def spec(self) -> str:
        """Return the spec that names the worker's copy."""
        return f"{self.before}{self._folder / self.path.name}{self.after}"

    def has_arrived(self) -> bool:
        """Return whether the worker has it."""
        return self._folder.exists()

    def receive(self, offset: int, piece: bytes) -> None:
        """Store one piece of the archive. An empty one ends it."""
        self._draft.mkdir(exist_ok=True)
        archive = self._draft / "archive"
        with archive.open("ab" if offset else "wb") as file:
            file.write(piece)
        if piece:
            return
        (self._draft / "files").mkdir()
        subprocess.run(["tar", "--no-same-owner", "-xf", archive, "-C", self._draft / "files"], check=True)
        if not self.has_arrived():  # workers may share their cache
            (self._draft / "files").rename(self._folder)
        shutil.rmtree(self._draft)


def upload_for(spec: str) -> Upload | None:
    """Return what a worker needs in order to build this release, if the spec names a file of the user's."""
    text = spec.strip()
    if key := re.match(r"(?is)((?:apt|dnf):.*,\s*key\s*=\s*)([^,]+?)(\s*,.*)?$", text):
        before, name, after = key[1], key[2], key[3] or ""
    elif specs.why_not_public(text) and not text.lower().startswith("image:"):
        before, name, after = "", text, ""
    else:
        return None
    if not name or not os.path.exists(os.path.expanduser(name)):
        return None
    path = Path(name).expanduser().resolve()
    state = state_of([path, *path.rglob("*")])
    return Upload(path, hashlib.sha256(state.encode()).hexdigest()[:16], before, after)

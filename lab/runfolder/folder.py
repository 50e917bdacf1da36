"""The run folder: everything that a verdict is made from. docs/run-folder.md describes its format."""

import re
import secrets
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path, PurePosixPath
from typing import Self

from pydantic import BaseModel

from lab import schedulers
from lab.case import load
from lab.case.schema import Case
from lab.errors import InputError
from lab.node.files import File
from lab.runfolder.ledger import Ledger
from lab.schedulers.release import Release
from lab.schedulers.topology import Topology, plain
from lab.text.json_format import Format

_BY_PATH = "by-path"


class TrialHeader(BaseModel):
    """What trial.json holds: which case ran on which release."""

    case: str
    workaround: bool
    release: Release
    has_ledger: bool = True


class SiteListing(BaseModel):
    """What site.json holds: the checksum of each of the site's files, by its name."""

    sha256: dict[str, str]


# Format 1 has no ledger, and a timeline with fewer fields, which `timeline.read` migrates.
TRIAL = Format("trial", TrialHeader, migrations=[lambda header: header | {"has_ledger": False}])
TOPOLOGY = Format("topology", Topology)
SITE = Format("site", SiteListing)


def new_folder(parent: Path, name: str) -> Path:
    """Create a private folder for one command's results, named after the time and `name`."""
    safe = re.sub(r"[^\w.-]+", "_", name)[:80]
    path = parent.absolute() / f"{datetime.now():%Y%m%d-%H%M%S}-{safe}-{secrets.token_hex(2)}"
    try:
        path.mkdir(mode=0o700, parents=True)
    except OSError as error:
        raise InputError(
            f"cannot make a folder in {parent}: {error.strerror}. Choose another with --out."
        ) from error
    return path


@dataclass(frozen=True)
class RunFolder:
    """The folder of one trial."""

    path: Path
    case: Case
    topology: Topology
    has_ledger: bool = True

    @classmethod
    def create(cls, path: Path, case: Case, topology: Topology) -> Self:
        """Create the folder, with the case, the release and the topology in it."""
        path.mkdir(mode=0o700, parents=True)
        (path / "case.yaml").write_bytes(case.source)
        header = TrialHeader(case=case.name, workaround=case.is_workaround, release=topology.release)
        TOPOLOGY.write(path / "topology.json", topology)
        if case.site.checksums:
            SITE.write(path / "site.json", SiteListing(sha256=dict(case.site.checksums)))
        TRIAL.write(path / "trial.json", header)
        return cls(path, case, topology)

    @classmethod
    def open(cls, path: Path) -> Self:
        """Open a folder that this or an earlier batchlab wrote."""
        header = TRIAL.read(path / "trial.json")
        case = replace(load.parse_file(path / "case.yaml"), name=header.case)
        if (path / "topology.json").exists():
            topology = TOPOLOGY.read(path / "topology.json")
        else:  # it is from before pools had components
            topology = plain(header.release, case.definition.pool.layout)
        return cls(path, case.with_workaround() if header.workaround else case, topology, header.has_ledger)

    @property
    def release(self) -> Release:
        """Return the release under test."""
        return self.topology.release

    @property
    def timeline(self) -> Path:
        """Return the path of the timeline."""
        return self.path / "timeline.jsonl"

    @property
    def samples(self) -> Path:
        """Return the path of the daemons' samples of memory and descriptors."""
        return self.path / "samples.jsonl"

    @property
    def history(self) -> Path:
        """Return the path of the history of jobs, which the invariants go by."""
        return self.path / "history.jsonl"

    @property
    def nodes(self) -> Path:
        """Return the folder that has a folder for each node."""
        return self.path / "nodes"

    def ledgers(self) -> list[Ledger]:
        """Read the ledger of each node."""
        scheduler = schedulers.named(self.release.scheduler)
        return [Ledger.read(self.nodes, node.name, scheduler) for node in self.topology.nodes]

    def keep(self, node: str, part: str, name: str, content: str | bytes) -> None:
        """Store a file that the lab put into a node."""
        path = self.nodes / node / part / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)

    def keep_config(self, node: str, files: Mapping[str, File]) -> None:
        """Store a node's config without its keys. Files that share a name go under their whole paths."""
        public = {PurePosixPath(path): file for path, file in files.items() if not file.secret}
        names = Counter([_BY_PATH, *(path.name for path in public)])
        for path, file in public.items():
            name = path.name if names[path.name] == 1 else f"{_BY_PATH}/{path}"
            self.keep(node, "config", name, file.content)

"""Joins what several hosts have given into one site's folder."""

import logging
import re
import secrets
import shutil
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from pydantic import BaseModel

from lab.capture import script
from lab.capture.hosts import Host
from lab.errors import InputError
from lab.schedulers.protocol import Scheduler
from lab.schedulers.site_files import SiteFile
from lab.site import facts, sources
from lab.site.folder import files_in
from lab.site.hosts import contents
from lab.site.user_names import UserNames

log = logging.getLogger(__name__)

_MANIFEST, _JOBS = "capture.txt", "jobs.txt"


class CaptureResult(BaseModel):
    """What `capture` prints."""

    out: Path
    """The folder that holds the site."""
    hosts: dict[str, list[str]]
    """The roles of each host."""
    files: int
    """How many files were collected."""
    jobs: int
    """How many jobs are recorded."""
    users: int
    """How many users were found."""
    machines: int
    """How many have advertised themselves. Slurm's are in its config."""
    has_real_names: bool
    """Whether the users kept their real names."""
    problems: list[str]
    """The queries that failed, and the roles that no host had."""


@dataclass(frozen=True)
class _Part:
    """What one host has given."""

    folder: Path

    def listed(self, key: str) -> list[str]:
        return re.findall(rf"(?m)^{key} (.*)$", (self.folder / _MANIFEST).read_text(errors="replace"))


def capture(
    scheduler: Scheduler, hosts: Sequence[Host], out: Path, days: int, *, real_names: bool
) -> CaptureResult:
    """Collect a site into a new private folder. If that fails, nothing of it is left."""
    if out.exists() and (not out.is_dir() or any(out.iterdir())):
        raise InputError(f"{out} is there already; give --out a new folder")
    salt = "" if real_names else secrets.token_hex(16)
    out.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".capture-", dir=out.parent) as scratch:
        parts = {}
        for number, host in enumerate(hosts):
            log.info("Collecting %s", host.name)
            archive, folder = Path(scratch, f"{number}.tar.gz"), Path(scratch, str(number))
            host.collect(script.written(scheduler, days, salt, ask_the_daemons=not number), archive)
            parts[host.name] = _Part(sources.unpacked(archive, folder))
        site = Path(scratch, "site")
        site.mkdir(mode=0o700)
        names = UserNames(salt, frozenset(name for part in parts.values() for name in part.listed("user")))
        count = _join(list(parts.values()), site, names)
        roles = {name: part.listed("role") for name, part in parts.items()}
        problems = [
            names.in_text(f"{name}: {each}")
            for name, part in parts.items()
            for each in part.listed("problem")
        ]
        problems += [
            f"no host was a {role} node, so what only those have is missing; add one with --host"
            for role in scheduler.upgrade_profile().stages
            if role != "database" and not any(role in own for own in roles.values())
        ]
        lines = [
            "batchlab capture 1",
            *([f"salt {salt}"] if salt else []),
            *(f"user {name}" for name in sorted(names.names)),
        ]
        (site / _MANIFEST).write_text("\n".join([*lines, *(f"problem {each}" for each in problems), ""]))
        found = facts.read(site, scheduler, (), UserNames())
        site.replace(out)
    return CaptureResult(
        out=out,
        hosts=roles,
        files=count,
        jobs=sum(each.count for each in found.jobs),
        users=len({each.request.owner for each in found.jobs}),
        machines=len(found.machines),
        has_real_names=real_names,
        problems=problems,
    )


def _join(parts: Sequence[_Part], site: Path, names: UserNames) -> int:
    """Write every host's files into the site's folder, and return how many there are.

    A host knows only its own users, so every file gets the made-up names once more.
    """
    folders: dict[str, dict[str, SiteFile]] = {}
    for part in parts:
        for output in (path for path in part.folder.iterdir() if path.is_file() and path.name != _MANIFEST):
            with output.open(errors="replace") as source, (site / output.name).open("a") as target:
                if len(parts) > 1 and output.name != _JOBS:
                    target.writelines(map(names.in_text, source))
                else:
                    shutil.copyfileobj(source, target)
        for folder in sorted(path for path in part.folder.iterdir() if path.is_dir()):
            own = {str(file.path): names.in_file(file) for file in files_in(folder)}
            _add(folders, folder.name, own, part)
    for name, own in folders.items():
        for path, file in own.items():
            (site / name / path).parent.mkdir(parents=True, exist_ok=True)
            (site / name / path).write_bytes(file.content)
    return sum(map(len, folders.values()))


def _add(folders: dict[str, dict[str, SiteFile]], name: str, own: dict[str, SiteFile], part: _Part) -> None:
    """Add one of a host's folders. What is for `all` goes to the host's role only where it differs from the others'."""
    if name == "all":
        shared = folders.setdefault(name, {})
        own = {
            path: file for path, file in own.items() if shared.setdefault(path, file).content != file.content
        }
        name = next(iter(part.listed("role")), "submit")
        if name == "database":  # slurmdbd reads no other file
            own = {path: file for path, file in own.items() if file.path.name == "slurmdbd.conf"}
    same_role = (files for other, files in folders.items() if other.partition("-")[0] == name)
    if own and all(contents(files.values()) != contents(own.values()) for files in same_role):
        host = re.sub(r"[^\w.-]", "_", part.listed("host")[0])
        folders[f"{name}-{host}" if name in folders else name] = own

"""Writes a bundle: report.md, and logs.tar.gz with the texts that it was made from."""

import io
import shutil
import sys
import tarfile
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from os.path import commonpath
from pathlib import Path

from pydantic import BaseModel

from lab import markup, schedulers
from lab.bundle import report
from lab.bundle.names import Names
from lab.detect import lines, prefilter
from lab.errors import InputError
from lab.paths import USER
from lab.redact import without_secrets
from lab.triage import texts
from lab.triage.findings import Findings, examine
from lab.triage.texts import Text

# Files that are nothing but a secret, and so have no pattern to be found by.
_KEY_FILES = (
    "passwords.d/*",
    "tokens.d/*",
    "*.key",
    "*.pem",
    "*pool_password*",
    "*.keytab",
    "id_rsa*",
    "id_e*",
)


class BundleResult(BaseModel):
    """Says what `bundle` wrote, and what it left out."""

    report: Path
    archive: Path
    left_out: list[str]
    problems: list[str]


def write(paths: Sequence[Path], out: Path, hide: Sequence[str]) -> BundleResult:
    """Write a bundle of these logs or run folders into a new folder."""
    if out.exists() and (not out.is_dir() or any(out.iterdir())):
        raise InputError(f"{out} exists already; choose another place with --out")
    with tempfile.TemporaryDirectory(prefix="batchlab-") as scratch:
        paths = [_spooled(Path(scratch)) if str(path) == texts.STDIN else path.absolute() for path in paths]
        findings = examine(paths)
        everything = [text for files in texts.logs(paths) for text in files]
        root = Path(commonpath([path if path.is_dir() else path.parent for path in paths]))
        names, readable = Names(schedulers.DAEMONS, _lab_names(findings), hide), []
        for text in everything:
            with suppress(InputError):
                if not any(map(text.path.match, _KEY_FILES)):
                    for line in without_secrets(_lines(text)):
                        names.learn(line)
                    readable.append(text)
        description = report.markdown(findings).replace(f"{root}/", "").splitlines(keepends=True)

        out.mkdir(parents=True, exist_ok=True)
        (out / "report.md").write_text(
            markup.printable("".join(_cleaned(description, names))), encoding="utf-8"
        )
        with tarfile.open(out / "logs.tar.gz", "w:gz", compresslevel=6) as archive:
            for text in readable:
                name = str(text.path.relative_to(root))
                for suffix in (".gz", ".bz2", ".xz", ".zst"):
                    name = name.removesuffix(suffix)
                _add(archive, f"logs/{names.replace(name)}", _cleaned(_lines(text), names))
    left_out = [text.name for text in everything if text not in readable]
    return BundleResult(
        report=out / "report.md", archive=out / "logs.tar.gz", left_out=left_out, problems=findings.problems
    )


def _spooled(scratch: Path) -> Path:
    """Copy standard input into a file and return its path, since it has to be read more than once."""
    with (scratch / "pasted.txt").open("wb") as file:
        shutil.copyfileobj(sys.stdin.buffer, file)
    return scratch / "pasted.txt"


def _lab_names(findings: Findings) -> list[str]:
    """Return the names in the trials' pools. They are nobody's, and a case does not run under others."""
    names = [USER, "batchlab"] if findings.trials else []
    for trial in findings.trials:
        topology = trial.folder.topology
        names += [*topology.layout.more_users, *(node.name for node in topology.nodes)]
    return names


def _lines(text: Text) -> Iterator[str]:
    for block in prefilter.whole_lines(text.chunks(), lambda: None):
        for line in io.StringIO(block.decode(errors="replace"), newline="\n"):
            yield (
                line if len(line) <= lines.LONGEST else f"{line[: lines.LONGEST].rpartition(' ')[0]} [cut]\n"
            )


def _cleaned(raw: Iterable[str], names: Names) -> Iterator[str]:
    return map(names.replace, without_secrets(raw))


def _add(archive: tarfile.TarFile, name: str, content: Iterable[str]) -> None:
    """Add a file to the archive under a fresh entry, since a file's owner is a name too."""
    with tempfile.TemporaryFile() as file:
        file.writelines(line.encode() for line in content)
        entry = tarfile.TarInfo(name)
        entry.size = file.tell()
        file.seek(0)
        archive.addfile(entry, file)

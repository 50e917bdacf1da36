"""Writes a bundle: report.md, and logs.tar.gz with the texts that it was made from."""

import io
import re
import shutil
import sys
import tarfile
import tempfile
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import nullcontext
from os.path import commonpath
from pathlib import Path

from pydantic import BaseModel

from lab import schedulers
from lab.bundle import cases, configs, kinds, report, upgrades
from lab.bundle.kinds import Kind
from lab.bundle.names import Names
from lab.catalog.known_bugs import Catalog
from lab.errors import InputError
from lab.logparse import lines, prefilter
from lab.node.paths import USER
from lab.text import markup
from lab.text.redact import REMOVED, without_secrets
from lab.triage import lab_output, texts
from lab.triage.findings import Findings, examine
from lab.triage.texts import Text


class BundleResult(BaseModel):
    """Says what `bundle` wrote, and what it left out."""

    report: Path
    archive: Path
    left_out: list[str]
    why_left_out: dict[str, str] = {}
    problems: list[str]


def write(paths: Sequence[Path], out: Path, hide: Sequence[str]) -> BundleResult:
    """Write a bundle of these logs or run folders into a new folder."""
    if out.exists() and (not out.is_dir() or any(out.iterdir())):
        raise InputError(f"{out} exists already; choose another place with --out")
    with tempfile.TemporaryDirectory(prefix="batchlab-") as scratch:
        pasted = Path(scratch, "pasted.txt")
        # A pipe can be read only once.
        paths = [_spooled(path, pasted) if _is_a_pipe(path) else path.absolute() for path in paths]
        folders = set(lab_output.run_folders(paths))
        given = (text for path in paths for text in texts.files_at(path))
        files = kinds.sort([text for log in texts.logs(given) for text in log], folders, pasted)
        findings = _examine(files, folders)
        root = Path(commonpath([path if path.is_dir() else path.parent for path in paths]))
        names, readable = Names(schedulers.DAEMONS, _lab_names(findings), hide), []
        for text in files.taken:
            try:
                for line in without_secrets(_content(text, files)):
                    names.learn(line)
                readable.append(text)
            except InputError:
                files.left_out[text.name] = kinds.UNREADABLE

        def cleaned(raw: Iterable[str]) -> Iterator[str]:
            return map(names.replace, without_secrets(_without(files.secrets, raw)))

        description = report.markdown(findings, Catalog()).replace(f"{root}/", "").splitlines(keepends=True)
        out.mkdir(parents=True, exist_ok=True)
        (out / "report.md").write_text(markup.printable("".join(cleaned(description))), encoding="utf-8")
        with tarfile.open(out / "logs.tar.gz", "w:gz", compresslevel=6) as archive:
            for text in readable:
                name = re.sub(r"\.(gz|bz2|xz|zst)$", "", str(text.path.relative_to(root)))
                _add(archive, f"logs/{names.replace(name)}", cleaned(_content(text, files)))
    return BundleResult(
        report=out / "report.md",
        archive=out / "logs.tar.gz",
        left_out=sorted(files.left_out),
        why_left_out=files.left_out,
        problems=findings.problems,
    )


def _examine(files: kinds.Sorted, run_folders: set[Path]) -> Findings:
    """Return what the trials and the logs show. The report quotes that, so no file that is left out is read."""
    logs = [
        text.path
        for text, kind in files.taken.items()
        if kind is Kind.LOG and run_folders.isdisjoint(text.path.parents)
    ]
    if not files.taken and kinds.UNKNOWN not in files.left_out.values():
        raise InputError("\n".join(files.problems) or "there is no text to read")
    findings = examine([*sorted(run_folders), *logs]) if logs or run_folders else Findings()
    findings.problems += files.problems
    for text in [text for text in files.taken if text.path in findings.encoded]:  # it cannot be scrubbed
        del files.taken[text]
        files.left_out[text.name] = kinds.UNREADABLE
    return findings


def _content(text: Text, files: kinds.Sorted) -> Iterable[str]:
    """Return the lines that a bundle takes of a file, and take note of what it leaves out of a case."""
    if files.taken[text] is Kind.CASE:
        case = cases.shared(text.path, lambda path, content: files.leave_out(f"{text.name}: {path}", content))
        return case.splitlines(keepends=True)
    if files.taken[text] is Kind.UPGRADE:
        return upgrades.shared(text.path).splitlines(keepends=True)
    return configs.settings(_lines(text)) if files.taken[text] is Kind.CONFIG else _lines(text)


def _without(secrets: Collection[str], raw: Iterable[str]) -> Iterable[str]:
    """Return the lines without these words, which a job or a step may have printed."""
    any_of_them = re.compile("|".join(map(re.escape, sorted(secrets, key=len, reverse=True))))
    return (any_of_them.sub(REMOVED, line) for line in raw) if secrets else raw


def _is_a_pipe(path: Path) -> bool:
    return str(path) == texts.STDIN or path.is_fifo()


def _spooled(pipe: Path, pasted: Path) -> Path:
    """Add what comes through a pipe to the file of pasted text, and return that."""
    with (
        pasted.open("ab") as file,
        nullcontext(sys.stdin.buffer) if str(pipe) == texts.STDIN else pipe.open("rb") as source,
    ):
        shutil.copyfileobj(source, file)
    return pasted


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


def _add(archive: tarfile.TarFile, name: str, content: Iterable[str]) -> None:
    """Add a file to the archive under a fresh entry, since a file's owner is a name too."""
    with tempfile.TemporaryFile() as file:
        file.writelines(line.encode() for line in content)
        entry = tarfile.TarInfo(name)
        entry.size = file.tell()
        file.seek(0)
        archive.addfile(entry, file)

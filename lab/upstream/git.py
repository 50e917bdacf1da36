"""Runs git on a clone of upstream's repository. A clone that the user names is only ever read."""

import logging
import os
import subprocess
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from lab import settings
from lab.errors import InputError, LabError
from lab.schedulers.protocol import Scheduler

log = logging.getLogger(__name__)

# The user's own settings must not change what is printed, or have a program run on each file.
PLAIN_LOG = ("log", "--no-color", "--no-show-signature", "--no-notes", "--no-merges", "--encoding=UTF-8")
PLAIN_DIFF = (
    "-p",
    "-U0",
    "--inter-hunk-context=0",
    "--no-ext-diff",
    "--no-textconv",
    "--no-renames",
    "--full-index",
)


@dataclass(frozen=True)
class Clone:
    """Stands for a git repository, bare or not."""

    path: Path

    @classmethod
    def at(cls, path: Path) -> "Clone":
        """Return the clone in this folder. Raise an InputError if there is none, or it lacks its history."""
        clone = cls(path)
        try:
            is_shallow, inside = clone.output("rev-parse", "--is-shallow-repository", "--show-prefix").split(
                "\n"
            )[:2]
        except LabError as error:
            raise InputError(f"{path} is no git clone that can be read: {error}") from error
        if inside:
            raise InputError(f"{path} is no git clone, but a folder within one")
        if is_shallow == "true":
            raise InputError(f"{path} is a shallow clone; run `git fetch --unshallow --tags` in it")
        return clone

    @classmethod
    def fetched(cls, scheduler: Scheduler) -> "Clone":
        """Return the lab's own clone, after making it or bringing it up to date."""
        url = scheduler.upstream.repository
        if settings.offline():
            raise InputError(f"BATCHLAB_OFFLINE forbids cloning {url}; name a clone of it with --source")
        log.info("Fetching %s, which is some hundred megabytes the first time", url)
        clone = cls(settings.cache_dir(f"upstream/{scheduler.name}.git"))
        clone.output("init", "--quiet", "--bare", "--initial-branch=upstream")
        clone.output("fetch", "--quiet", "--force", "--tags", url, "HEAD:refs/heads/upstream")
        return clone

    def output(self, *arguments: str) -> str:
        """Return what a git command prints."""
        return "".join(self.lines(*arguments))

    def lines(self, *arguments: str, given: str = "") -> Iterator[str]:
        """Yield the lines that a git command prints, as they come. It reads `given`."""
        with tempfile.TemporaryFile() as source, tempfile.TemporaryFile() as errors:
            source.write(given.encode())
            source.seek(0)
            with self._started(*arguments, stdin=source.fileno(), stderr=errors.fileno()) as process:
                assert process.stdout
                yield from (line.decode(errors="replace") for line in process.stdout)
            if process.returncode:
                errors.seek(0)
                raise LabError(f"git {arguments[0]}: {errors.read(1000).decode(errors='replace').strip()}")

    @contextmanager
    def blobs(self) -> Iterator[Callable[[str], str]]:
        """Yield a function that returns the text of the blob with an id. One that the clone lacks is empty."""
        with self._started(
            "cat-file", "--batch", stdin=subprocess.PIPE, stderr=subprocess.DEVNULL
        ) as process:

            def read(blob: str) -> str:
                assert process.stdin and process.stdout
                process.stdin.write(f"{blob}\n".encode())
                process.stdin.flush()
                size = process.stdout.readline().rpartition(b" ")[2].strip()
                return process.stdout.read(int(size) + 1).decode(errors="replace") if size.isdigit() else ""

            yield read

    def _started(self, *arguments: str, stdin: int, stderr: int) -> "subprocess.Popen[bytes]":
        environment = {**os.environ, "GIT_TERMINAL_PROMPT": "0"}
        for name in (
            "GIT_DIR",
            "GIT_WORK_TREE",
        ):  # a hook or `git bisect run` has set them for another repository
            environment.pop(name, None)
        if settings.offline():
            environment["GIT_NO_LAZY_FETCH"] = "1"
        command = ["git", "-C", str(self.path), *arguments]
        try:
            return subprocess.Popen(
                command, stdin=stdin, stdout=subprocess.PIPE, stderr=stderr, env=environment
            )
        except FileNotFoundError as error:
            raise LabError("git is not installed") from error

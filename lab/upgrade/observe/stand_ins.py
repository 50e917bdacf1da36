"""Makes up the programs, inputs and folders that a site's job files name, and that were not given with them."""

import posixpath
import re
import shlex
from collections.abc import Mapping, Sequence

from lab.runtime.node import Node
from lab.schedulers.site_files import SiteFile
from lab.upgrade.observe.workload import Workload

# A submit tool stops at the first thing that is missing, and so is asked again once that is there.
_ROUNDS = 5
_NAMED = re.compile(r"(?m)^(folder|program|input) (?!/(?:dev|proc|sys)\b)(\S.*)$")


class StandIns:
    """What is missing is found once, on the old release. So a program that a new release drops stays missing."""

    def __init__(self, folder: str) -> None:
        self._folder = folder
        self._missing: dict[str, dict[str, str]] | None = None
        """For each job file, what each path that it lacks is to be."""

    def of(self, job: str) -> list[str]:
        """Return the programs and the inputs of a job file that are made up."""
        missing = (self._missing or {}).get(job, {})
        return [path.removeprefix(f"{self._folder}/") for path, kind in missing.items() if kind != "folder"]

    def script(self, job: str) -> str:
        """Return the commands that make what a job file lacks."""
        return _script((self._missing or {}).get(job, {}))

    def make(self, node: Node, workload: Workload, jobs: Sequence[SiteFile]) -> None:
        """Make them on a node that has the job files. The first such node must be the submit node."""
        if self._missing is None:
            self._missing = {str(file.path): self._find(node, workload, file) for file in jobs}
        elif any(self._missing.values()):
            node.run("".join(map(_script, self._missing.values())))

    def _find(self, node: Node, workload: Workload, file: SiteFile) -> dict[str, str]:
        within = f"{self._folder}/{file.path.parent}"
        missing: dict[str, str] = {}
        for _ in range(_ROUNDS):
            output = workload.ask("named_paths", file.path.name, within=within).output
            named = {
                posixpath.normpath(posixpath.join(within, path)): kind
                for kind, path in _NAMED.findall(output)
            }
            if not named:
                break
            absent = node.run(
                f'for path in {shlex.join(named)}; do [ -e "$path" ] || echo "$path"; done'
            ).output
            if not (
                more := {
                    path: named[path] for path in absent.splitlines() if path in named and path not in missing
                }
            ):
                break
            node.run(_script(more))
            missing |= more
        return missing


def _script(paths: Mapping[str, str]) -> str:
    """Return the commands that make these paths, where a node lacks them. Any user may write into the folders."""
    lines = []
    for path, kind in paths.items():
        quoted, folder = shlex.quote(path), shlex.quote(path if kind == "folder" else posixpath.dirname(path))
        rest = {
            "folder": "",
            "input": f" && touch {quoted}",
            "program": f" && echo '#!/bin/sh' > {quoted} && chmod 755 {quoted}",
        }
        lines.append(f"[ -e {quoted} ] || {{ mkdir -p {folder}{rest[kind]}; }}\n")
    return "".join(["umask 0\n", *lines]) if lines else ""

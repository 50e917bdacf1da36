"""The site's own job files. They can do anything, so each is held to what it did on the old release."""

import re
from collections.abc import Sequence
from pathlib import Path

from lab.errors import InputError
from lab.schedulers.protocol import HOME, USER, File
from lab.schedulers.upgrading import Rehearsal
from lab.site import tree
from lab.site.tree import SiteFile
from lab.trial.watch import Watch
from lab.upgrade.workload import Workload

_FOLDER = "/srv/site-jobs"
_PATIENCE = 20
# From the worst to the best.
_FATES = ("refused", "gone", "held", "failed", "queued", "done")


def read(folder: Path, rehearsal: Rehearsal) -> tuple[list[SiteFile], list[SiteFile]]:
    """All the files, and those among them to submit."""
    files = tree.files_in(folder)
    jobs = [each for each in files if re.search(rehearsal.job_files, f"{each.path}\n{each.text}")]
    in_dags = " ".join(each.text for each in jobs if each.path.suffix == ".dag")
    jobs = [each for each in jobs if each.path.suffix == ".dag" or each.path.name not in in_dags]
    if not jobs:
        raise InputError(f"{folder} holds no job files for this scheduler")
    return files, jobs


class OwnJobs:
    def __init__(
        self, watch: Watch, workload: Workload, files: Sequence[SiteFile], jobs: Sequence[SiteFile]
    ) -> None:
        self._workload, self._jobs = workload, jobs
        # A copy on each node stands in for the site's shared file system.
        self._nodes = list(watch.pool.nodes.values())
        self._batches = 0
        self.before: dict[str, tuple[str, str]] = {}
        """Each file's fate on the old release, with what was said of it."""
        self.held: dict[str, str] = {}
        """The name of each file's held copy."""
        contents = {
            f"{_FOLDER}/{each.path}": File(each.content if b"\0" in each.content else each.text, 0o755)
            for each in files
        }
        for node in self._nodes if files else ():
            node.put(contents)

    def begin(self) -> list[str]:
        """Run each on the old release, and leave a held copy in the queue. Says which do not work even there."""
        if self._jobs:
            # A schedd and a negotiator that first call each other at once both stall for 20 s. Get that over with.
            self._workload.finish(self._workload.submit("new"))
        self.before = self._run()
        self.held = {path: name for path, (name, refusal) in self._submit("held").items() if not refusal}
        return [
            f"{path} does not succeed on the old release ({fate}), so it shows little about the move. {said}".strip()
            for path, (fate, said) in self.before.items()
            if fate != "done"
        ]

    def worse(self) -> list[str]:
        return [
            f"{path} went from {self.before[path][0]} on the old release to {fate}. {said}".strip()
            for path, (fate, said) in self._run().items()
            if _FATES.index(fate) < _FATES.index(self.before[path][0])
        ]

    def _submit(self, state: str) -> dict[str, tuple[str, str]]:
        """Each file's job name, and why it was refused."""
        if not self._jobs:
            return {}
        self._batches += 1
        copy = f"{HOME}/site-jobs-{self._batches}"
        for node in self._nodes:
            node.run(f"cp -r {_FOLDER} {copy}", user=USER).check("copying the site's jobs")
        submitted = {}
        for number, file in enumerate(self._jobs):
            name = f"own-{self._batches}-{number}"
            result = self._workload.ask(
                "submit_own", file.path.name, state, name, within=f"{copy}/{file.path.parent}"
            )
            submitted[str(file.path)] = name, "" if result.ok else result.tail or "refused"
        return submitted

    def _run(self) -> dict[str, tuple[str, str]]:
        if not self._jobs:
            return {}
        workload, submitted = self._workload, self._submit("new")

        def fate(name: str, refusal: str) -> str:
            return "refused" if refusal else min(workload.of(name), key=_FATES.index, default="gone")

        def settled(path: str) -> bool:
            states = workload.of(submitted[path][0])
            return bool(submitted[path][1]) or bool(states and not states["queued"])

        # What finished in time before gets longer now, so that chance does not make it look worse.
        workload.wait(lambda: all(map(settled, submitted)), _PATIENCE)
        if finished := [path for path in self.before if self.before[path][0] == "done"]:
            workload.wait(lambda: all(map(settled, finished)))
        fates = {path: (fate(name, refusal), refusal) for path, (name, refusal) in submitted.items()}
        workload.ask("cancel", f"^own-{self._batches}-")
        return fates

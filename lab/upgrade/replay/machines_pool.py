"""Starts a pool that has a site's own machines, users and accounting rules."""

import logging
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path

from lab import schedulers
from lab.case import load
from lab.node.files import File
from lab.pool import topology
from lab.pool.pool import in_parallel
from lab.runfolder.folder import RunFolder
from lab.runtime.node import Node
from lab.runtime.protocol import Runtime
from lab.schedulers.release import Release
from lab.schedulers.replaying import Replayer, SiteToPlay, WorkerKind
from lab.schedulers.site_files import SiteFile
from lab.schedulers.tool_output import Request
from lab.site.facts import Facts, words_of
from lab.site.site import Site
from lab.trial.recording import Recording, record
from lab.trial.waiter import VerdictReached
from lab.upgrade.observe import workload
from lab.upgrade.observe.workload import Workload

log = logging.getLogger(__name__)

_LONGEST_COMMAND, _LARGEST_OUTPUT = 900, 256 * 2**20


class _Shell:
    """`lab.schedulers.replaying.Shell` describes its members."""

    recording: Recording

    def __call__(
        self,
        command: str,
        *,
        user: str = "root",
        node: str = "submit",
        files: Mapping[str, File] | None = None,
    ) -> str:
        nodes = self.recording.pool.targets(node)

        def run(target: Node) -> str:
            if files:
                target.put(files)
            result = target.run(
                command, user=user, timeout=_LONGEST_COMMAND, limit=_LARGEST_OUTPUT, apart=True
            )
            return result.check(f"on {target.name}, `{command.strip()[:40]}`")

        self.recording.waiter.tick()
        return run(nodes[0]) if len(nodes) == 1 else "".join(in_parallel(run, nodes))

    def pause(self, seconds: float) -> None:
        self.recording.waiter.sleep(seconds)


@dataclass(frozen=True)
class Work:
    """What is to be submitted. It is the same on both sides."""

    requests: Sequence[Request]
    words: frozenset[str]
    job_files: Sequence[SiteFile] = ()
    job_options: Sequence[str] = ()


def to_play(site: Site, facts: Facts, work: Work) -> SiteToPlay:
    """Return what a replayer is given of one side."""
    return SiteToPlay(
        site.written, site.values, site.all_files, site.components, facts.machines, facts.tables,
        work.requests, work.words, work.job_files, work.job_options,
    )  # fmt: skip


class MachinesPool:
    """One side of a site, as a replay's pool has it. `captured` is the site whose machines the facts describe."""

    def __init__(self, release: Release, site: Site, facts: Facts, work: Work, captured: Site) -> None:
        self.release, self._scheduler, self._shell = release, schedulers.named(release.scheduler), _Shell()
        self.replayer: Replayer = self._scheduler.replayer()(to_play(site, facts, work), self._shell)
        self.site = replace(
            site, kept={role: self.replayer.in_force(role, kept) for role, kept in site.kept.items()}
        )
        """The site with the settings that are in force here."""
        as_captured = {each.worker_kind: each for each in (captured, *captured.other_workers)}
        self._workers = [
            _worker_kind(each, as_captured.get(each.worker_kind, captured))
            for each in (site, *site.other_workers)
        ]
        self._pool = self.replayer.pool(self._workers)

    @contextmanager
    def up(self, runtime: Runtime, path: Path) -> Iterator[Recording]:
        """Yield the pool, which is not started yet. A LabError or a crash loop ends the block, and is recorded."""
        pool = self._pool | {"files": {"all": workload.programs(self._scheduler.upgrade_profile())}}
        content = {
            "title": f"Replay on {self.release.version}",
            "scheduler": self._scheduler.name,
            "pool": pool,
        }
        case = replace(
            load.from_dict(Path("the replay"), content),
            site=self.replayer.equip(self.site.setup(), self._workers),
        )
        folder = RunFolder.create(path, case, topology.resolve(runtime, self.release, case.definition.pool))
        with record(runtime, folder, ends_trial=lambda _: False) as recording, suppress(VerdictReached):
            self._shell.recording = recording
            yield recording

    def start(self) -> None:
        """Start the pool, and load the site's accounting rules."""
        log.info("Starting the site's machines on %s", self.release.version)
        self._shell.recording.bring_up()
        self.replayer.prepare()

    def for_job_files(self) -> Workload:
        """Let jobs really run from now on, and return what submits and follows them."""
        self.replayer.ready_for_job_files()
        found = Workload(
            self._shell.recording, self._scheduler.upgrade_profile(), self.replayer.start_seconds
        )
        found.prepare()
        return found


def _worker_kind(site: Site, captured: Site) -> WorkerKind:
    setup, tree = site.setup(), captured.trees.get("worker")
    scripts = [file for file in (tree.files if tree else ()) if file.is_code]
    names = {word for name in captured.values.get("worker", {}) for word in re.findall(r"\w+", name)}
    return WorkerKind(
        site.worker_kind,
        setup.config.get("worker", ""),
        setup.files["worker"],
        site.values.get("worker", {}),
        site.gpus,
        words_of(scripts) | names,
        captured.values.get("worker", {}),
    )

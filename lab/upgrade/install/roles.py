"""Takes the nodes of one role from one release to another."""

import re
import shlex
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from lab.case.steps import Reconfigure, Stop
from lab.failure import describe
from lab.failure.failure import Failure
from lab.node.clock import IS_IN_FORCE
from lab.node.paths import BOOT_SCRIPTS
from lab.pool.pool import in_parallel
from lab.runfolder.folder import RunFolder
from lab.runtime.node import CommandFailed, until_success
from lab.runtime.protocol import Runtime
from lab.schedulers.layout import NodeSpec
from lab.schedulers.release import Release
from lab.schedulers.roles import Role
from lab.schedulers.site_format import Setting
from lab.schedulers.topology import Build
from lab.site.site import Site
from lab.trial import faults
from lab.trial.faults import DaemonOnNode
from lab.trial.recording import Recording
from lab.trial.steps import PoolActions
from lab.trial.waiter import VerdictReached
from lab.upgrade.checkers.workload_checks import missing_nodes
from lab.upgrade.install import overlay, packages
from lab.upgrade.observe import database
from lab.upgrade.observe.database import PATIENCE
from lab.upgrade.observe.workload import LISTING_PAUSE, Workload
from lab.upgrade.record import JOB_SECONDS, FailedStart, Membership, Method, Restart, Stage
from lab.upgrade.site_pool import SitePool

_NEVER, _TO_READ_THE_CONFIG = 0, 3


@dataclass(frozen=True)
class Installer:
    """Holds the archive of each release that is to be installed: its packages, or else its whole image."""

    runtime: Runtime
    method: Method
    archives: Mapping[Release, Path]

    @classmethod
    def prepared(cls, runtime: Runtime, old: Build, new: Build, rollback: bool, scratch: Path) -> Self:
        """Return the installer for an upgrade, and for its rollback if that is wanted."""
        if old.release.image_id == new.release.image_id:
            return cls(runtime, "none", {})
        moves = [(old, new), (new, old)] if rollback else [(old, new)]
        if packages.can_upgrade(runtime, old.release, new.release):
            archives = {to.release: packages.download(runtime, before, to, scratch) for before, to in moves}
            return cls(runtime, "packages", archives)
        return cls(runtime, "overlay", {to.release: overlay.pack(runtime, to) for _, to in moves})


def _last_errors(folder: RunFolder, failure: Failure) -> list[str]:
    last_lines = list(failure.before[-5:])
    output = folder.nodes / failure.node / "log" / f"{failure.daemon}.out"
    if output.exists():
        last_lines += output.read_text(errors="replace").splitlines()[-5:]
    return [line for line in last_lines if re.search("(?i)error|fatal", line)]


def rejected_setting(folder: RunFolder, site: Site, failure: Failure) -> Setting | None:
    """Return the site's setting over which a daemon gave up, if its last lines name one."""
    if failure.kind not in ("exception", "exit"):
        return None
    role = next(node.roles[0] for node in folder.topology.nodes if node.name == failure.node)
    return site.named_in([failure.message or "", *_last_errors(folder, failure)], role)


class RoleUpgrader:
    """Stops, reinstalls and starts the daemons of a pool, one role at a time."""

    def __init__(
        self, recording: Recording, workload: Workload, site_pool: SitePool, installer: Installer
    ) -> None:
        self._recording, self._pool, self._workload = recording, recording.pool, workload
        self._site_pool, self._installer, self._daemons = site_pool, installer, site_pool.profile.stages
        self.site = site_pool.new_site
        """The site that nodes get, without the settings that the new release has refused."""
        self.down_since = 0.0
        """When the daemons that were last upgraded began to stop."""

    def stop(self, role: Role) -> None:
        """Stop the role's daemons on each of its nodes, and keep them down."""
        services = [
            (self._pool.nodes[spec.name], daemon)
            for spec in self._pool.specs(role)
            for daemon in self._services(role, spec)
        ]
        # One that is in a crash loop may have no process to stop, and must stay down all the same.
        for node, daemon in services:
            node.run(node.init.keep_down(daemon))
        self._recording.monitor.acknowledge()
        # All at once, or the jobs that one node evicts would be just starting on the next when that is stopped.
        faults.stop_together(
            [DaemonOnNode(self._recording, Stop(stop=daemon), node) for node, daemon in services]
        )
        self._recording.monitor.acknowledge()

    def _services(self, role: Role, spec: NodeSpec) -> list[str]:
        others = self._site_pool.profile.other_services
        return [self._daemons[role], *(daemon for daemon in others if daemon in spec.daemons)]

    def install(
        self, stage: Stage, role: Role, release: Release, *, change_files: bool, state: str | None
    ) -> None:
        """Put a release on the role's nodes. Their daemons are then down, unless they have restarted by themselves.

        `state` says whether to `save` or to `restore` what they have stored.
        """
        pool, archive = self._pool, self._installer.archives.get(release) if change_files else None
        self._recording.timeline.begin_step(f"install {release.version} on the {role} nodes")
        started, stage.restart = time.monotonic(), "by the lab"
        if archive and self._installer.method == "packages":
            stage.restart = self._install_packages(role, archive)
            stage.install_seconds = round(time.monotonic() - started, 1)
        if stage.restart == "by the lab" or not self._restarts_by_itself(role):
            self.down_since = time.monotonic()
            self.stop(role)
        else:
            stage.restart = "by itself"
        copying_since = time.monotonic()
        if state:
            function = f"{state}_database" if role == "database" else f"{state}_state"
            for spec in pool.specs(role):
                answer = self._workload.ask(function, node=spec.name, user="root", timeout=PATIENCE)
                answer.check(f"{function} on {spec.name}")
        if archive and self._installer.method == "overlay":
            started = time.monotonic()
            in_parallel(lambda node: overlay.lay_over(node, archive, pool.nodes), pool.targets(role))
            stage.install_seconds = round(time.monotonic() - started, 1)
        self._put_config(role, release)
        for spec in pool.specs(role) if not pool.clock.is_real else ():
            pool.nodes[spec.name].run(IS_IN_FORCE).check(f"looking at the clock of {spec.name}")
        self.down_since += time.monotonic() - copying_since

    def reconfigure(self, stage: Stage, role: Role, release: Release) -> None:
        """Give the role's nodes the site's config, and have their daemons read it while they run."""
        self._recording.timeline.begin_step(f"reconfigure the {role} nodes")
        self._put_config(role, release)
        stage.restart, self.down_since = "reconfigured", time.monotonic()
        # A daemon that gives up over its config is found when the pool is awaited.
        with suppress(CommandFailed):
            PoolActions(self._recording).reconfigure(Reconfigure(reconfigure="# reconfigured", node=role))
        self._recording.waiter.sleep(_TO_READ_THE_CONFIG)

    def _put_config(self, role: Role, release: Release) -> None:
        pool, setup, script = self._pool, self._site_pool.setup(self.site), f"{BOOT_SCRIPTS}/site.sh"
        for spec in pool.specs(role):
            before = pool.configs[spec.name].files()
            pool.rewrite_config(spec.name, setup, release.version)
            now = pool.configs[spec.name].files()
            if gone := before.keys() - now.keys():
                pool.nodes[spec.name].run(shlex.join(["rm", "-f", "--", *gone]))
            # The script makes the folders and the keys that settings name.
            if self._site_pool.inputs.new_site and script in now:
                pool.nodes[spec.name].run(f"bash {script}")

    def _install_packages(self, role: Role, archive: Path) -> Restart:
        """Install packages under the running daemons, as a site's playbook does."""
        self._look_for_new_binaries(role, _NEVER)  # a site's long delay lets the installation finish first
        service = self._pool.scheduler.daemons[self._daemons[role]].unit or self._daemons[role]
        was_asked = packages.install(self._installer.runtime, self._pool.targets(role), archive, service)
        return "by the package" if was_asked else "by hand"

    def _look_for_new_binaries(self, role: Role, seconds: int) -> None:
        if timers := self._site_pool.profile.new_binary_timers:
            for node in self._pool.targets(role):
                self._pool.add_config(node.name, timers.format(seconds=seconds))
                node.run(self._pool.scheduler.reconfigure(self._pool.configs[node.name].node, (), (), {}))

    def _restarts_by_itself(self, role: Role) -> bool:
        """Let the daemons notice their changed binaries, and return whether each has then ended."""
        if not self._site_pool.profile.new_binary_timers:
            return False
        ledgers = [self._recording.monitor.evidence.ledgers[node.name] for node in self._pool.targets(role)]
        running = [process for ledger in ledgers for process in ledger.live.values()]
        old = [process for process in running if process.runs_all_the_time and process.parent]
        self.down_since = time.monotonic()
        self._look_for_new_binaries(role, 1)
        with suppress(VerdictReached):
            return self._recording.waiter.until(lambda: all(process.end for process in old), JOB_SECONDS)
        return True  # they have restarted, and now keep dying

    def start(self, stage: Stage, roles: Sequence[Role], release: Release) -> bool:
        """Start the roles' daemons, and return whether they stay up. Each reason why not is added to the stage.

        A setting that they refuse is set aside, so that one rehearsal finds what lies behind it too.
        """
        folder = self._recording.folder
        while failure := self._try_to_start(stage, roles):
            setting = rejected_setting(folder, self.site, failure)
            problem = f"refuses {setting.name} ({setting.where})" if setting else "does not start"
            text = f"{release.version} {problem}: {describe.headline(failure)}"
            errors = (re.search(r"mysql_query failed.{,200}", line) for line in _last_errors(folder, failure))
            text += next((f", after {found[0]}" for found in errors if found), "")
            where = setting.where if setting else None
            stage.failed_starts.append(
                FailedStart(text=text, node=failure.node, pid=failure.pid, where=where)
            )
            for role in roles:
                self.stop(role)
            if setting is None:
                return False
            self.site = self.site.without([setting.where])
            for name, config in self._pool.configs.items():
                self._pool.rewrite_config(name, self._site_pool.setup(self.site), config.version)
        return True

    def membership(self) -> Membership:
        """Ask the pool which nodes it has, and whether it can take jobs."""
        pool = self._pool
        lines = (line.partition(" ") for line in self._workload.ask("versions").output.splitlines())
        membership = Membership(
            installed={name: config.version for name, config in pool.configs.items()},
            reported={node: version for node, _, version in lines if node in pool.configs},
        )
        if not missing_nodes(membership):
            command = pool.scheduler.ready(pool.context)
            ready = pool.targets("submit")[0].run(command, tick=self._recording.waiter.tick)
            if not ready.ok:
                membership.not_ready = ready.tail or "the pool does not answer"
        return membership

    def _try_to_start(self, stage: Stage, roles: Sequence[Role]) -> Failure | None:
        """Start the daemons and wait for the pool. Return the latest failure if one ends up in a crash loop."""

        def is_whole() -> bool:
            self._recording.waiter.sleep(LISTING_PAUSE)
            return not missing_nodes(self.membership())

        with suppress(VerdictReached):
            for role in roles:
                self._start_role(role)
                if role == "database":
                    stage.conversion_seconds = database.wait_until_it_answers(self._recording, self._workload)
            if "manager" in roles:
                for spec in self._pool.specs():
                    if "manager" not in spec.roles:
                        self._workload.ask("rejoin", node=spec.name, user="root")
            self._recording.waiter.until(is_whole, JOB_SECONDS + self._workload.cycle_seconds)
            return None
        return self._recording.monitor.new_failures[-1]

    def _start_role(self, role: Role) -> None:
        pool = self._pool
        for spec in pool.specs(role):
            node = pool.nodes[spec.name]
            for component in pool.components if "backup" in spec.roles else ():
                command = component.prerequisite(pool.context, spec)
                node.run(until_success(command), timeout=JOB_SECONDS, tick=self._recording.waiter.tick)
            for daemon in self._services(role, spec):
                node.run(pool.scheduler.control(node.init, "start", daemon, False, ())).check("starting")

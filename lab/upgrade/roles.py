"""Takes the nodes of one role from one release to another."""

import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from lab.case.pool_spec import PoolSpec
from lab.case.steps import Stop
from lab.detect import describe
from lab.detect.failure import Failure
from lab.pool.pool import in_parallel
from lab.release.release import Release
from lab.schedulers import supervised
from lab.schedulers.roles import Role
from lab.schedulers.upgrading import Setting
from lab.site.config import Site
from lab.trial import faults
from lab.trial.faults import DaemonOnNode
from lab.trial.folder import RunFolder
from lab.trial.recording import Recording
from lab.trial.waiter import VerdictReached
from lab.upgrade import overlay
from lab.upgrade.checks import JOB_SECONDS, missing_nodes
from lab.upgrade.record import FailedStart, Membership
from lab.upgrade.workload import LISTING_PAUSE, Workload


def rejected_setting(folder: RunFolder, site: Site, failure: Failure) -> Setting | None:
    """Return the site's setting over which a daemon gave up, if its last lines name one."""
    if failure.kind not in ("exception", "exit"):
        return None
    last_lines = list(failure.before[-5:])
    output = folder.nodes / failure.node / "log" / f"{failure.daemon}.out"
    if output.exists():
        last_lines += output.read_text(errors="replace").splitlines()[-5:]
    errors = [line for line in last_lines if re.search("(?i)error|fatal", line)]
    return site.named_in([failure.message or "", *errors])


class RoleUpgrader:
    """Stops, reinstalls and starts the daemons of a pool, one role at a time."""

    def __init__(self, recording: Recording, workload: Workload, spec: PoolSpec, site: Site) -> None:
        self._recording, self._pool, self._workload, self._spec = recording, recording.pool, workload, spec
        self._daemons = recording.pool.scheduler.rehearsal().stages
        self.site = site
        """Without the settings that the new release has refused."""

    def stop(self, role: Role) -> None:
        """Stop the role's daemon on each of its nodes, and keep it down."""
        nodes, daemon = self._pool.targets(role), self._daemons[role]
        # One that is in a crash loop may have no process to stop, and must stay down all the same.
        for node in nodes:
            node.run(supervised.keep_down(daemon))
        self._recording.monitor.acknowledge()
        # All at once, or the jobs that one node evicts would be just starting on the next when that is stopped.
        faults.stop_together([DaemonOnNode(self._recording, Stop(stop=daemon), node) for node in nodes])
        self._recording.monitor.acknowledge()

    def install(self, role: Role, release: Release, packed: Path | None, *, restore_state: bool) -> None:
        """Stop the role, save or restore its state, and install a release. `packed` is None if it has that build."""
        pool = self._pool
        self._recording.timeline.begin_step(f"install {release.version} on the {role} nodes")
        self.stop(role)
        action = "restore_state" if restore_state else "save_state"
        for spec in pool.specs(role):
            self._workload.ask(action, node=spec.name, user="root").check(f"{action} on {spec.name}")
        if packed:
            in_parallel(lambda node: overlay.lay_over(node, packed, pool.nodes), pool.targets(role))
        for spec in pool.specs(role):
            pool.rewrite_config(spec.name, self.site.under(self._spec), release.version)

    def start(self, roles: Sequence[Role], release: Release, refusals: list[FailedStart]) -> bool:
        """Start the roles' daemons, and return whether they stay up. Each reason why not is added to `refusals`.

        A setting that they refuse is set aside, so that one rehearsal finds what lies behind it too.
        """
        while failure := self._try_to_start(roles):
            setting = rejected_setting(self._recording.folder, self.site, failure)
            problem = f"refuses {setting.name} ({setting.where})" if setting else "does not start"
            text = f"{release.version} {problem}: {describe.headline(failure)}"
            refusals.append(FailedStart(text=text, node=failure.node, pid=failure.pid))
            for role in roles:
                self.stop(role)
            if setting is None:
                return False
            self.site = self.site.without(setting)
            for name, config in self._pool.configs.items():
                self._pool.rewrite_config(name, self.site.under(self._spec), config.version)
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

    def _try_to_start(self, roles: Sequence[Role]) -> Failure | None:
        """Start the daemons and wait for the pool. Return the latest failure if one ends up in a crash loop."""

        def is_whole() -> bool:
            self._recording.waiter.sleep(LISTING_PAUSE)
            return not missing_nodes(self.membership())

        for role in roles:
            for node in self._pool.targets(role):
                node.run(self._pool.scheduler.control("start", self._daemons[role], False, ())).check(
                    "starting"
                )
        with suppress(VerdictReached):
            self._recording.waiter.until(is_whole, JOB_SECONDS)
            return None
        return self._recording.monitor.new_failures[-1]

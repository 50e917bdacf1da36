"""Takes one role's nodes from one release to another."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from lab.case.layout import Layout
from lab.case.steps import Stop
from lab.detect.deaths import Death
from lab.pool import overlay
from lab.pool.pool import side_by_side
from lab.release.release import Release
from lab.report import words
from lab.schedulers import supervised
from lab.schedulers.protocol import Role
from lab.schedulers.upgrading import Rehearsal, Setting
from lab.site.site import Site
from lab.trial import faults
from lab.trial.timeline import What
from lab.trial.watch import Decided, Watch
from lab.upgrade.workload import PATIENCE, Workload


def culprit(watch: Watch, site: Site, death: Death) -> Setting | None:
    """The site's setting over which a daemon gave up, if its last words name one."""
    if death.kind not in ("exception", "exit"):
        return None
    output = watch.nodes / death.node / "log" / f"{death.daemon}.out"
    said = [
        *death.before[-5:],
        *(output.read_text(errors="replace").splitlines()[-5:] if output.exists() else ()),
    ]
    return site.named_in(
        [death.message or "", *(line for line in said if re.search("(?i)error|fatal", line))]
    )


class Mover:
    def __init__(
        self, watch: Watch, workload: Workload, rehearsal: Rehearsal, layout: Layout, site: Site
    ) -> None:
        self._watch, self._workload, self._rehearsal, self._layout = watch, workload, rehearsal, layout
        self.site = site
        """Without the settings that the new release has refused."""

    def install(self, role: Role, release: Release, packed: Path | None, state_action: str) -> None:
        """`packed` is None if the nodes have that very build already."""
        watch, pool = self._watch, self._watch.pool
        watch.timeline.add(What.STEP, f"install {release.version} on the {role} nodes")
        self.stop(role)
        for seat in pool.seats(role):
            self._workload.ask(state_action, node=seat.name, user="root").check(
                f"{state_action} on {seat.name}"
            )
        if packed:
            side_by_side(lambda node: overlay.lay_over(node, packed, pool.nodes), pool.targets(role))
        for seat in pool.seats(role):
            pool.refit(seat, self.site.under(self._layout), release.version)

    def start(self, roles: Sequence[Role], release: Release) -> Iterator[str]:
        """Yields each reason for which the daemons refuse to start.

        A setting that they refuse is set aside, so that one rehearsal finds what lies behind it too.
        """
        watch, pool = self._watch, self._watch.pool
        while True:
            for role in roles:
                for node in pool.targets(role):
                    node.run(pool.scheduler.control("start", self._rehearsal.stages[role], False)).check(
                        "starting"
                    )
            with suppress(Decided):
                watch.until(self._whole, PATIENCE)
                return
            death = watch.deaths[-1]
            setting = culprit(watch, self.site, death)
            if setting is None:
                yield f"{release.version} does not start: {words.headline(death)}"
                return
            yield f"{release.version} refuses {setting.name} ({setting.where}): {words.headline(death)}"
            for role in roles:
                self.stop(role)
            self.site = self.site.without(setting)
            for seat in pool.plan.seats:
                pool.refit(seat, self.site.under(self._layout), pool.version_of(seat))

    def missing(self) -> list[str]:
        """What keeps the pool from being whole, with each node on the release that it should have."""
        pool = self._watch.pool
        if absent := self._absent():
            return absent
        ready = pool.targets("submit")[0].run(pool.scheduler.ready(pool.plan), tick=self._watch.tick)
        return [] if ready.ok else [ready.tail or "the pool does not answer"]

    def _whole(self) -> bool:
        self._watch.sleep(0.4)
        return not self.missing()

    def _absent(self) -> list[str]:
        pool = self._watch.pool
        lines = self._workload.ask("versions").output.splitlines()
        reported = {node: version for node, _, version in (line.partition(" ") for line in lines)}
        return [
            f"{seat.name} is not in the pool with {pool.version_of(seat)}"
            for seat in pool.plan.seats
            # Old Slurm nodes report only their major release.
            if not (seat.name in reported and pool.version_of(seat).startswith(reported[seat.name]))
        ]

    def stop(self, role: Role) -> None:
        watch, daemon = self._watch, self._rehearsal.stages[role]
        nodes = watch.pool.targets(role)
        # One that is in a crash loop may have no process to stop, and must stay down all the same.
        for node in nodes:
            node.run(supervised.keep_down(daemon))
        watch.forgive()
        for node in nodes:
            faults.inject_on(watch, Stop(stop=daemon, fast=True), node)
        watch.forgive()

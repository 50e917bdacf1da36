"""Carries out a case's steps on a live pool."""

import logging
import shlex
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import islice

from lab.case import templates
from lab.case.conditions import Condition, InShell
from lab.case.schema import Definition
from lab.case.steps import (
    Fault,
    Lose,
    Partition,
    Reconfigure,
    Sides,
    Step,
    Submit,
    Wait,
    ends_of_last_repeat,
    unrolled,
)
from lab.errors import LabError
from lab.node.files import File
from lab.node.kind import Control
from lab.node.paths import USER, home_of
from lab.runfolder.samples import Mark
from lab.runfolder.timeline import EventType, signal_in
from lab.runtime.node import CommandFailed, Node
from lab.schedulers.layout import links_between
from lab.trial import conditions
from lab.trial.faults import DaemonOnNode
from lab.trial.recording import Recording

log = logging.getLogger(__name__)

# A job file up to this size travels within the command. That is quicker than the engine's own copying.
_INLINE_CHARACTERS = 20_000


def perform(recording: Recording, steps: Sequence[Step], until: int | None = None) -> None:
    """Carry out steps in order, or the first `until` of them. Raise an error that names the first one to fail."""
    actions = PoolActions(recording)
    marks: dict[int, Mark] = {}
    if ends := ends_of_last_repeat(steps):
        marks = {ends[0]: "first pass", ends[1]: "last pass"}
    for place, step in enumerate(islice(unrolled(steps), until), start=1):
        recording.waiter.tick()
        if step.may_administer:
            recording.pool.wait_until_manageable(recording.waiter.tick)
        if isinstance(step, Fault | Lose | Partition):
            recording.observer.before_fault()
        elif isinstance(step, InShell) and step.user == "root":
            recording.observer.before_admin()
        number = recording.timeline.begin_step(str(step))
        log.info("%d. %s", number, step)
        try:
            _with_scaled_timeout(step, recording).perform(actions)
        except LabError as error:
            raise LabError(f"step {number} ({step}): {error}") from error
        if place in marks:
            recording.monitor.sample(after=marks[place])
        recording.observer.snapshot_if_due()


def perform_and_witness(recording: Recording, case: Definition) -> None:
    """Carry out a case's steps, and wait for each of its witnesses."""
    perform(recording, case.steps)
    for witness in case.witness:
        log.info("Witness: %s", witness)
        try:
            conditions.wait_for(recording, witness)
        except LabError as error:
            raise LabError(f"witness not seen ({witness}): {error}") from error
        recording.timeline.add(EventType.WITNESS, str(witness))


def _with_scaled_timeout(step: Step, recording: Recording) -> Step:
    timeout = getattr(step, "timeout", None)
    if timeout is None or isinstance(step, Wait):  # a condition's is scaled where it is awaited
        return step
    return step.model_copy(update={"timeout": recording.pool.scaled(timeout)})


class PoolActions:
    """What steps are made of. `lab.case.steps.Actions` describes its methods."""

    def __init__(self, recording: Recording) -> None:
        self._recording, self._pool = recording, recording.pool

    def run(self, command: str, how: InShell, may_fail: bool) -> None:
        self._recording.observer.before_command(command)
        for node in self._pool.targets_of(how):
            self._run_on(node, command, how, may_fail)

    def submit(self, step: Submit) -> None:
        folder = self._recording.folder
        name, text = templates.job_file(folder.case, step)
        user = USER if step.user == "root" else step.user
        home, uid = home_of(user), self._pool.topology.layout.users[user]
        for node in self._pool.targets_of(step):
            folder.keep(node.name, "submitted", f"{len(self._recording.timeline.events):03}-{name}", text)
            writing = _write_job_file(node, f"{home}/{name}", File(text, uid=uid))
            command = f"cd {home} && {writing} && {self._pool.scheduler.submit(name)}"
            self._run_on(node, command, step, step.may_fail)

    def wait_for(self, condition: Condition, timeout: float | None) -> None:
        conditions.wait_for(self._recording, condition, timeout)

    def sleep(self, seconds: float) -> None:
        self._recording.observer.watch(self._pool.in_real_seconds(seconds))

    def jump(self, seconds: float) -> None:
        self._recording.waiter.sleep(self._pool.jump(seconds))
        self._recording.timeline.jumped(self._pool.clock)

    def reconfigure(self, step: Reconfigure) -> None:
        pool, recording = self._pool, self._recording
        specs = [
            spec for spec in pool.specs() if spec.takes_config_for(step.node) and spec.name in pool.nodes
        ]
        # Every file is in place before any daemon is told, since one daemon may pass the word on to others.
        for spec in specs:
            pool.add_config(spec.name, step.reconfigure)
            recording.folder.keep_config(spec.name, pool.configs[spec.name].files_to_store())
        with self._failure_allowed(step.may_fail):
            for spec in specs:
                node, overrides = pool.nodes[spec.name], pool.configs[spec.name].overrides
                pids = {
                    name: [found.pid for found in recording.monitor.running(node, name)]
                    for name in spec.daemons
                }
                command = pool.scheduler.reconfigure(spec, overrides, specs, pids)
                result = node.run(command, timeout=step.timeout, tick=recording.waiter.tick)
                result.check(f"on {spec.name} it")

    def lose(self, target: str) -> None:
        for node in self._pool.targets(target):
            self._recording.monitor.unfollow(node)
            self._recording.timeline.add(EventType.LOST, node=node.name)
            self._pool.lose(node)

    def boot(self, target: str) -> None:
        for spec in self._pool.specs(target):
            self._pool.boot(spec.name, self._recording.waiter.tick)
        self._recording.monitor.follow()

    def partition(self, sides: Sides) -> None:
        self._recording.set_cuts(self._pool.cuts | links_between(self._pool.specs(), sides))

    def heal(self, sides: Sides) -> None:
        self._recording.set_cuts(self._pool.cuts - links_between(self._pool.specs(), sides))

    def control_daemon(self, step: Fault, action: Control, fast: bool) -> None:
        self._inject(step, lambda daemon: daemon.control(action, fast))

    def signal_daemon(self, step: Fault, number: int) -> None:
        self._inject(step, lambda daemon: daemon.send(number))

    def _inject(self, step: Fault, fault: Callable[[DaemonOnNode], bool]) -> None:
        """Apply a fault on each of the step's nodes where its daemon runs. It fails if that runs on none of them."""
        nodes = self._pool.targets(step.node)
        with self._failure_allowed(step.may_fail):
            struck = [node for node in nodes if fault(DaemonOnNode(self._recording, step, node))]
            if not struck:
                raise CommandFailed(
                    f"no {step.daemon} is running on {', '.join(node.name for node in nodes)}"
                )

    def _run_on(self, node: Node, command: str, how: InShell, may_fail: bool) -> None:
        result = node.run(command, user=how.user, timeout=how.timeout, tick=self._recording.waiter.tick)
        self._recording.timeline.add(
            EventType.DONE,
            f"exit status {result.status}",
            node=node.name,
            status=result.status,
            signal=signal_in(result.status),
            timed_out=result.timed_out,
            output=result.output,
        )
        self._recording.observer.after_command(node, command, result)
        if result.timed_out or not may_fail:
            result.check(f"on {node.name} it")

    @contextmanager
    def _failure_allowed(self, allowed: bool) -> Iterator[None]:
        try:
            yield
        except CommandFailed as error:
            if not allowed:
                raise
            self._recording.timeline.add(EventType.DONE, str(error))


def _write_job_file(node: Node, path: str, file: File) -> str:
    """Return a command after which the file is there. A large file is copied there at once."""
    text = str(file.content)
    if len(text) < _INLINE_CHARACTERS and "\0" not in text:
        return f"rm -f {shlex.quote(path)} && printf %s {shlex.quote(text)} > {shlex.quote(path)}"
    node.put({path: file})
    return "true"

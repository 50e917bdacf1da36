"""Carries out a case's steps."""

import logging
import shlex
from collections.abc import Sequence

from lab.case import templates
from lab.case.steps import Fault, Lose, Reconfigure, Run, Sleep, Step, Submit, Wait, unrolled
from lab.errors import LabError
from lab.pool.node import CommandFailed, Node
from lab.schedulers.protocol import HOME, USER_ID, File, Seat
from lab.trial import conditions, faults
from lab.trial.folder import RunFolder
from lab.trial.timeline import What
from lab.trial.watch import Watch

log = logging.getLogger(__name__)


def perform(watch: Watch, folder: RunFolder, steps: Sequence[Step]) -> None:
    for number, step in enumerate(unrolled(steps), start=1):
        watch.tick()
        if not isinstance(step, Submit | Wait | Sleep):
            watch.pool.wait_until_manageable(watch.tick)
        log.info("%d. %s", number, step)
        watch.timeline.add(What.STEP, str(step))
        try:
            _perform(watch, folder, step)
        except LabError as error:
            if not (
                isinstance(error, CommandFailed) and isinstance(step, Reconfigure | Fault) and step.may_fail
            ):
                raise LabError(f"step {number} ({step}): {error}") from error
            watch.timeline.add(What.DONE, str(error))


def keep_config(watch: Watch, folder: RunFolder, seat: Seat) -> None:
    for path, file in watch.pool.files(seat).items():
        if not file.secret:
            folder.keep(seat.name, "config", path, file.content)


def _perform(watch: Watch, folder: RunFolder, step: Step) -> None:
    pool = watch.pool
    match step:
        case Run():
            for node in pool.targets(step.node):
                _run(watch, node, step.run, step)
        case Submit():
            name, text = templates.job_file(folder.case, step)
            for node in pool.targets(step.node):
                folder.keep(node.name, "submitted", f"{len(watch.timeline.events):03}-{name}", text)
                _run(
                    watch,
                    node,
                    f"cd {HOME} && {_written(node, name, text)} && {pool.scheduler.submit(name)}",
                    step,
                )
        case Wait():
            conditions.wait_for(watch, step.wait, step.timeout)
        case Sleep():
            watch.sleep(step.sleep)
        case Reconfigure():
            _reconfigure(watch, folder, step)
        case Lose():
            watch.poll()
            for node in pool.targets(step.lose):
                watch.mirror.forget(node.name)
                pool.lose(node)
        case Fault():
            faults.inject(watch, step)


def _written(node: Node, name: str, text: str) -> str:
    """A command that leaves the file in the current folder. That is quicker than the engine, but takes only so much."""
    if len(text) < 20_000 and "\0" not in text:
        return f"rm -f ./{shlex.quote(name)} && printf %s {shlex.quote(text)} > ./{shlex.quote(name)}"
    node.put({f"{HOME}/{name}": File(text, uid=USER_ID)})
    return "true"


def _run(watch: Watch, node: Node, command: str, step: Run | Submit) -> None:
    result = watch.pool.shell(node, step.user).run(command, step.timeout, watch.tick)
    watch.timeline.add(What.DONE, f"exit status {result.status}", node=node.name, output=result.output)
    if result.timed_out or not step.may_fail:
        result.check(f"on {node.name} it")


def _reconfigure(watch: Watch, folder: RunFolder, step: Reconfigure) -> None:
    pool = watch.pool
    seats = [seat for seat in pool.seats(step.node) if seat.name in pool.nodes]
    # Every file is in place before any daemon is told, since one daemon may pass the word on to others.
    commands = [
        pool.scheduler.reconfigure(seat, pool.override(seat, step.reconfigure), seats) for seat in seats
    ]
    for seat, command in zip(seats, commands, strict=True):
        keep_config(watch, folder, seat)
        pool.nodes[seat.name].run(command, timeout=step.timeout, tick=watch.tick).check(f"on {seat.name} it")

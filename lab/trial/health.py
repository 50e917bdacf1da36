"""The last check before `clean`: every daemon that should be up answers a request."""

import shlex

from lab.errors import LabError
from lab.schedulers.protocol import Seat
from lab.trial.timeline import What
from lab.trial.watch import Watch

PATIENCE = 30


def check(watch: Watch) -> None:
    pool = watch.pool
    exempt = []
    for seat in pool.plan.seats:
        if seat.name not in pool.nodes:
            exempt.append(seat.name)
            continue
        # Nearly always they all answer, and one exec finds that out.
        everyone = " && ".join(f"{{ {pool.scheduler.probe(daemon)}; }}" for daemon in seat.daemons)
        if not pool.nodes[seat.name].run(everyone, timeout=3, tick=watch.tick).ok:
            resting = [daemon for daemon in seat.daemons if not _answers(watch, seat, daemon)]
            exempt += [f"the {daemon} on {seat.name}" for daemon in resting]
    watch.timeline.add(What.HEALTHY, ", ".join(exempt))


def _answers(watch: Watch, seat: Seat, daemon: str) -> bool:
    """False if it was told to rest. Raises if it ought to answer and does not."""
    pool, node = watch.pool, watch.pool.nodes[seat.name]
    if (seat.name, daemon) in pool.paused:
        return False
    probe, find = pool.scheduler.probe(daemon), f"pgrep -ox {pool.scheduler.process_name(daemon)}"
    before = node.run(find, tick=watch.tick).output.split()
    # Asked again on every turn, since a startd can fall asleep at any moment.
    resting = f"({pool.scheduler.switched_off()}) | grep -qw {daemon} && echo resting"
    either = f"{resting} || timeout {PATIENCE / 3} bash -c {shlex.quote(probe)}"
    result = node.retry(either, timeout=PATIENCE, tick=watch.tick)
    if result.ok:
        return not result.output.endswith("resting\n")
    # A refusal comes at once. Only silence from one and the same process is a hang, and not even that
    # while it may be waiting for something that a step took away.
    silent = before and node.run(probe, timeout=3, tick=watch.tick).timed_out
    undisturbed = not pool.paused and len(pool.nodes) == len(pool.plan.seats)
    if silent and undisturbed and before == node.run(find, tick=watch.tick).output.split():
        text = f"did not answer for {PATIENCE} s"
        watch.timeline.add(What.UNANSWERED, text, node=seat.name, daemon=daemon, pids=before)
    raise LabError(f"at the end the {daemon} on {seat.name} did not answer: {result.tail or 'no reply'}")

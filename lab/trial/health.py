"""The last check before `clean`: every daemon that should be up answers a request."""

import shlex

from lab.errors import LabError
from lab.schedulers.protocol import Seat
from lab.trial.timeline import What
from lab.trial.watch import Watch

PATIENCE = 30


def check(watch: Watch) -> None:
    pool = watch.pool
    seats = [seat for seat in pool.plan.seats if seat.name in pool.nodes]
    for seat in seats:
        # Nearly always they all answer, and one exec finds that out.
        everyone = " && ".join(f"{{ {pool.scheduler.probe(daemon)}; }}" for daemon in seat.daemons)
        if not pool.nodes[seat.name].run(everyone, timeout=3, tick=watch.tick).ok:
            _examine(watch, seat)
    watch.timeline.add(What.HEALTHY)


def _examine(watch: Watch, seat: Seat) -> None:
    pool, node = watch.pool, watch.pool.nodes[seat.name]
    for daemon in seat.daemons:
        if (seat.name, daemon) in pool.paused:
            continue
        probe, find = pool.scheduler.probe(daemon), f"pgrep -ox {pool.scheduler.process_name(daemon)}"
        before = node.run(find, tick=watch.tick).output.split()
        # Asked again on every turn, since a startd can fall asleep at any moment.
        resting = f"({pool.scheduler.switched_off()}) | grep -qw {daemon}"
        either = f"{resting} || timeout {PATIENCE / 3} bash -c {shlex.quote(probe)}"
        result = node.retry(either, timeout=PATIENCE, tick=watch.tick)
        if result.ok:
            continue
        # A refusal comes at once. Only silence from one and the same process is a hang, and not even that
        # while it may be waiting for something that a step took away.
        silent = before and node.run(probe, timeout=3, tick=watch.tick).timed_out
        undisturbed = not pool.paused and len(pool.nodes) == len(pool.plan.seats)
        if silent and undisturbed and before == node.run(find, tick=watch.tick).output.split():
            text = f"did not answer for {PATIENCE} s"
            watch.timeline.add(What.UNANSWERED, text, node=seat.name, daemon=daemon, pids=before)
        raise LabError(f"at the end the {daemon} on {seat.name} did not answer: {result.tail or 'no reply'}")

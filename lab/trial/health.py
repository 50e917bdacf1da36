"""The last check before `clean`: every daemon that should be up answers a request."""

import shlex

from lab.errors import LabError
from lab.runtime.node import Node
from lab.schedulers.protocol import Daemon
from lab.trial import timeline
from lab.trial.recording import Recording
from lab.trial.timeline import EventType

TIMEOUT = 30


def check(recording: Recording) -> None:
    """Ask every daemon, and record the outcome. Raise if one that ought to answer does not."""
    pool, exempt = recording.pool, []
    for spec in pool.specs():
        if spec.name not in pool.nodes:
            exempt.append(spec.name)
            continue
        node, daemons = pool.nodes[spec.name], [pool.scheduler.daemons[name] for name in spec.daemons]
        # Nearly always they all answer, and one exec finds that out.
        everyone = " && ".join(f"{{ {daemon.health_check}; }}" for daemon in daemons)
        if not node.run(everyone, timeout=3, tick=recording.waiter.tick).ok:
            resting = [daemon for daemon in daemons if not _answers(recording, node, daemon)]
            exempt += [f"the {daemon.name} on {node.name}" for daemon in resting]
    recording.timeline.add(EventType.HEALTHY, ", ".join(exempt), exempt=exempt)


def _answers(recording: Recording, node: Node, daemon: Daemon) -> bool:
    """Return False if the daemon was told to rest, and True if it answers. Raise otherwise."""
    pool, tick = recording.pool, recording.waiter.tick
    paused = {(where, name) for (where, _), name in timeline.paused(recording.timeline.events).items()}
    if (node.name, daemon.name) in paused:
        return False
    find = f"pgrep -ox {daemon.process_name}"
    before = node.run(find, tick=tick).output.split()
    # This is asked again on every turn, since a startd can fall asleep at any moment.
    resting = f"({pool.scheduler.switched_off()}) | grep -qw {daemon.name} && echo resting"
    either = f"{resting} || timeout {TIMEOUT / 3} bash -c {shlex.quote(daemon.health_check)}"
    result = node.retry(either, timeout=TIMEOUT, tick=tick)
    if result.ok:
        return not result.output.endswith("resting\n")
    # A refusal comes at once. Only silence from one and the same process is a hang, and not even that
    # while it may be waiting for something that a step took away.
    silent = before and node.run(daemon.health_check, timeout=3, tick=tick).timed_out
    undisturbed = not paused and len(pool.nodes) == len(pool.specs())
    if silent and undisturbed and before == node.run(find, tick=tick).output.split():
        text = f"did not answer for {TIMEOUT} s"
        recording.timeline.add(EventType.UNANSWERED, text, node=node.name, daemon=daemon.name, pids=before)
    raise LabError(f"at the end the {daemon.name} on {node.name} did not answer: {result.tail or 'no reply'}")

"""Steps that stop, start, kill or pause a daemon. Each records which processes it excuses before it acts."""

import signal

from lab.case.steps import Fault, Kill, Pause, Restart, Resume, Start, Stop
from lab.pool.node import CommandFailed, Node
from lab.trial.timeline import What
from lab.trial.watch import Watch


def inject(watch: Watch, step: Fault) -> None:
    pool = watch.pool
    homes = {seat.name for role in pool.scheduler.daemons[step.daemon] for seat in pool.seats(role)}
    nodes = [node for node in pool.targets(step.node) if node.name in homes]
    hit = [node for node in nodes if inject_on(watch, step, node)]
    if not hit:
        raise CommandFailed(
            f"no {step.daemon} is running on {', '.join(node.name for node in nodes) or step.node}"
        )


def inject_on(watch: Watch, step: Fault, node: Node) -> bool:
    """False if the daemon is not running there."""
    scheduler, daemon = watch.pool.scheduler, step.daemon
    pids = node.run(f"pgrep -x {scheduler.process_name(daemon)}", tick=watch.tick).output.split()
    if not pids and not isinstance(step, Start):
        return False

    def excuse(number: int | None) -> None:
        watch.timeline.add(What.EXCUSE, str(step), node=node.name, daemon=daemon, pids=pids, signal=number)

    def run(command: str) -> None:
        node.run(command, timeout=step.timeout, tick=watch.tick).check(f"on {node.name} the command")

    def wait(command: str, what: str) -> None:
        node.retry(command, timeout=step.timeout, tick=watch.tick).check(
            f"waiting for the {daemon} to {what}"
        )

    gone = f"! ps -o stat= -p {','.join(pids)} | grep -qv Z"
    match step:
        case Stop() | Restart():
            excuse(None)
            action = scheduler.control("stop" if isinstance(step, Stop) else "restart", daemon, step.fast)
            run(f"{{ {action}; }} || {{ {gone}; }}")  # it may have ended by itself just now
            wait(gone, "exit")
        case Start():
            run(scheduler.control("start", daemon, False))
        case Kill():
            excuse(step.signal)
            run(f"kill -{step.signal} {' '.join(pids)}")
            if step.signal == signal.SIGKILL:
                wait(gone, "die")
        case Pause():
            excuse(signal.SIGSTOP)
            run(f"kill -STOP {' '.join(pids)}")
            watch.pool.paused.add((node.name, daemon))
        case Resume():
            run(f"kill -CONT {' '.join(pids)}")
            watch.pool.paused.discard((node.name, daemon))
            watch.timeline.add(What.RESUMED, node=node.name, daemon=daemon, pids=pids)
    if isinstance(step, Start | Restart):
        wait(scheduler.probe(daemon), "answer")
    return True

"""Follows the jobs that a site's script submits, since the script is long gone when they fail."""

from collections.abc import Collection

from lab.schedulers.queue import rows
from lab.trial.waiter import Waiter
from lab.upgrade.observe.workload import LISTING_PAUSE, Workload
from lab.upgrade.record import JOB_SECONDS

_SECONDS = 20


def follow(workload: Workload, waiter: Waiter, jobs: Collection[str], expected: int) -> int:
    """Wait for these jobs, and return how many have ended well. They get longer while fewer have than is expected."""
    fates: dict[str, dict[str, str]] = {job: {} for job in jobs}

    def are_over() -> bool:
        waiter.sleep(LISTING_PAUSE)
        for job, task, fate in rows(workload.ask("fates", user="root").output, "fate"):
            fates.get(job, {})[task] = fate
        return all(own and "queued" not in own.values() for own in fates.values())

    def succeeded() -> int:
        return sum(set(own.values()) == {"done"} for own in fates.values())

    if jobs and not waiter.until(are_over, _SECONDS + workload.cycle_seconds) and succeeded() < expected:
        waiter.until(lambda: are_over() or succeeded() >= expected, JOB_SECONDS)
    return succeeded()

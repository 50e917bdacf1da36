"""A pool whose every log and step goes into a run folder. Trials, upgrades and the pytest fixture use one."""

from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager

from lab.case.steps import Logged
from lab.detect.deaths import Death
from lab.errors import LabError
from lab.pool.pool import Pool
from lab.trial import steps
from lab.trial.folder import RunFolder
from lab.trial.timeline import Timeline, What
from lab.trial.watch import Watch


@contextmanager
def recording(folder: RunFolder, decisive: Callable[[Death], bool], *, keep: bool = False) -> Iterator[Watch]:
    """The pool is not started yet. A LabError ends the block, and is recorded as the reason."""
    case = folder.case.definition
    timeline = Timeline(folder.timeline)
    job_logs = [part.log for _, part in case.parts() if isinstance(part, Logged)]
    with Pool(folder.release, case.pool, keep=keep) as pool:
        watch = Watch(pool, folder.nodes, timeline, decisive, job_logs)
        with closing(watch.mirror):
            try:
                yield watch
            except LabError as error:
                timeline.add(What.PROBLEM, str(error))
            except KeyboardInterrupt:
                timeline.add(What.PROBLEM, "interrupted")
                raise
            finally:
                try:
                    watch.poll()
                except LabError as error:
                    timeline.add(What.PROBLEM, str(error))
                timeline.add(What.END)


def bring_up(watch: Watch, folder: RunFolder) -> None:
    pool = watch.pool
    watch.timeline.add(What.START, pool.name)
    for seat in pool.plan.seats:
        steps.keep_config(watch, folder, seat)
    pool.start()
    watch.start()
    pool.wait_until_ready(watch.tick)
    watch.timeline.add(What.READY)

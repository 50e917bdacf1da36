"""Made-up runs of a scenario, for the tests of what compares them."""

from datetime import UTC, datetime

from lab.case.observations import Reading
from lab.compare import pairs
from lab.output.answer import Answer
from lab.runfolder.observations import Given, Observed, Output

STARTED = datetime(2026, 3, 4, 12, tzinfo=UTC).timestamp()


def given(scheduler="htcondor", **more):
    workers = ["ep1", "ep2"] if scheduler == "htcondor" else ["n1", "n2"]
    own = {"version": "25.1.0", "user": "al007", "uid": 1507, "workers": workers, "jobs": [710042, 710007]}
    return Given(scheduler=scheduler, started=STARTED, **own | more)


def output(stdout="", stderr="", status=0, name="it", reading=None, **more):
    keys = {"name": name, "part": name, "command": "tool", "reading": Reading(**reading or {})}
    return Output(stdout=stdout, stderr=stderr, status=status, **keys | more)


def run(*outputs, scheduler="htcondor", sharing="idle", **more):
    outputs = [output(each) if isinstance(each, str) else each for each in outputs]
    return Observed(given=given(scheduler), outputs=outputs, sharing=sharing, **more)


def lines(text, scheduler="htcondor", **reading):
    return Answer.of(output(text, reading=reading), given(scheduler)).lines()


def changes(before, after, scenario="mine", scheduler="htcondor"):
    return pairs.compare(scenario, run(before, scheduler=scheduler), run(after, scheduler=scheduler)).changes

"""How the loads' figures are read and judged."""

import random

import pytest

from lab.compare import speed
from lab.runfolder.observations import Given, Observed, Output


def run(seconds=1.0, mebibytes=20, more="", **keys):
    lines = f"start slurmctld 7 1 50 3.00 {10 << 20}\nsubmit slurmctld 7 1 50 {3 + seconds:.2f} {mebibytes << 20}\n"
    output = Output(name="usage", part="usage", command="", status=0, stdout=lines + more)
    return Observed(given=Given(scheduler="slurm", version="24.11.5"), outputs=[output], **keys)


def judged(old, new):
    """Add turns as a comparison does, and return the figures that are worse."""
    before, after = [], []
    while not speed.is_settled(found := speed.figures(before, after)):
        before.append(old())
        after.append(new())
    return [each.measure for each in found if each.is_worse]


@pytest.mark.parametrize(("slowdown", "least", "most"), [(1, 0, 0), (1.1, 0, 2), (1.5, 95, 100)])
def test_a_slowdown_of_a_half_is_found_among_noise_of_a_tenth(slowdown, least, most):
    noise = random.Random(1)
    found = [
        judged(lambda: run(noise.uniform(0.9, 1.1)), lambda: run(slowdown * noise.uniform(0.9, 1.1)))
        for _ in range(100)
    ]
    assert least <= found.count(["CPU time"]) <= most


def test_more_memory_is_found_and_a_few_ticks_are_not():
    assert judged(lambda: run(0.02), lambda: run(0.06, 30)) == ["memory"]


def test_a_fork_is_not_the_daemon_and_a_restarted_daemon_counts_from_nothing():
    more = f"submit slurmctld 5 7 90 9.00 1\nrestart slurmctld 9 1 99 0.40 {1 << 20}\n"
    found = speed.figures([run(more=more)], [run(more=more)])
    assert {each.load: each.after for each in found if each.measure == "CPU time"} == {
        "submit": [1],
        "restart": [0.4],
    }


def test_loads_that_did_not_run_through_settle_nothing():
    assert not speed.is_settled(speed.figures([run()] * 5, [run(stopped="step 2 timed out")] * 5))

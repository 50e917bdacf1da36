"""Compares one run of a scenario on one side with one run on the other. It looks at nothing else."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from lab.compare.changes import NOT_FOUND, Answers, Change, Kind
from lab.failure import describe
from lab.failure.signature import same_signature, signature_of
from lab.output.answer import Answer
from lab.runfolder.observations import Observed, Output


@dataclass
class Pair:
    """What two runs of one scenario come to."""

    before: Observed
    after: Observed
    changes: list[Change] = field(default_factory=list)
    compared: set[str] = field(default_factory=set)
    """The steps and observations that gave an answer on both sides."""
    not_compared: dict[str, str] = field(default_factory=dict)
    """Why an observation was not compared. The name is empty for the whole scenario."""

    @property
    def was_alone(self) -> bool:
        """Return whether no other scenario ran beside either."""
        return "busy" not in (self.before.sharing, self.after.sharing)


FAILURES = "the daemons and tools"
# A timeout counts only if the other side needed less than this share of the time.
_CLEAR_MARGIN = 1 / 3
_SIGNALLED = 128


def compare(scenario: str, before: Observed, after: Observed) -> Pair:
    """Return what differs between two runs, and what could not be compared."""
    pair = Pair(before, after)
    if crashes := [*_crashes(after, before, is_new=True), *_crashes(before, after, is_new=False)]:
        pair.changes, pair.compared = crashes, {FAILURES}
        # A daemon's death may be behind any other answer, but a tool's leaves the pool as it was.
        if all(each.kind == "tool" for each in (*before.failures, *after.failures)) and not (
            before.doubt or after.doubt
        ):
            _compare_outputs(scenario, pair)
    elif doubt := before.doubt or after.doubt:
        pair.not_compared[""] = doubt
    else:
        pair.compared.add(FAILURES)
        _compare_outputs(scenario, pair)
        if (stopped := after.stopped or before.stopped) and not any(
            each.kind.blocks or each.field == "status" for each in pair.changes
        ):
            where = (
                "on both sides"
                if before.stopped and after.stopped
                else "after"
                if after.stopped
                else "before"
            )
            pair.not_compared[""] = f"{where}, {stopped}"
    return pair


def _crashes(run: Observed, other: Observed, *, is_new: bool) -> Iterator[Change]:
    for failure in run.failures:
        if not any(same_signature(failure, each) for each in other.failures):
            said = describe.what_happened(failure, "A daemon")
            summary = said if is_new else f"No longer: {said}"
            before, after = (None, said) if is_new else (said, None)
            yield Change(
                Kind.CRASH,
                (is_new, signature_of(failure)),
                summary,
                before,
                after,
                observation=FAILURES,
                failure=failure,
            )


def _compare_outputs(scenario: str, pair: Pair) -> None:
    before, after = ({output.name: output for output in run.outputs} for run in (pair.before, pair.after))
    has_a_crash = bool(pair.changes)
    for name in before | after:
        old, new = before.get(name), after.get(name)
        if (old and old.timed_out) or (new and new.timed_out):
            found = _of_a_timeout(scenario, pair, old, new)
        elif not old or not new or (has_a_crash and max(old.status, new.status) > _SIGNALLED):
            continue
        elif old.is_cut or new.is_cut:
            found = "it printed more than is kept"
        elif old.status == new.status == NOT_FOUND:
            found = f"its command is not found on either side: {new.stderr.strip()[-200:]}"
        else:
            answers = Answer.of(old, pair.before.given), Answer.of(new, pair.after.given)
            found = list(Answers((scenario, new.part), pair.after.given.scheduler, *answers).changes())
        if isinstance(found, str):
            pair.not_compared[name] = found
        else:
            pair.compared.add(name)
            pair.changes += [replace(change, observation=name) for change in found]


def _of_a_timeout(scenario: str, pair: Pair, old: Output | None, new: Output | None) -> list[Change] | str:
    """Return the change that a timeout on one side shows, or why it shows none."""
    is_new = bool(new and new.timed_out)
    late, other = (new, old) if is_new else (old, new)
    own_run, other_run = (pair.after, pair.before) if is_new else (pair.before, pair.after)
    assert late
    if (other and other.timed_out) or (not other and other_run.stopped):
        return "it ended on neither side"
    if late.was_busy or (other or other_run).seconds > _CLEAR_MARGIN * late.seconds:
        return "it timed out on one side, which a busy machine may explain"
    jobs = "; ".join(Answer.of(late, own_run.given).stdout.lines()) if own_run.stopped else ""
    said = "does not end in time" + (f", and the jobs are: {jobs}" if jobs else "")
    identity = ("timeout", jobs) if jobs else ("timeout", scenario, late.part)
    if is_new:
        return [Change(Kind.BROKEN, identity, f"It ended, and now {said}", "ends", said, "status")]
    return [Change(Kind.CHANGED, identity, "It did not end in time, and now does", said, "ends", "status")]

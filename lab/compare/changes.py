"""Finds the changes between two answers to one command, and says what kind each is."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property

from lab import schedulers
from lab.compare.accepted import finding_id
from lab.compare.edits import brief, changed_lines, edits, has_the_same_words, is_prose
from lab.failure.failure import Failure
from lab.output.answer import Answer
from lab.output.fields import LIST, OBJECT, Parsed, Path, as_line, name_of


class Kind(StrEnum):
    """What a difference means to a user, the worst first."""

    CRASH = "crash"
    BROKEN = "broken"
    LOST = "lost"
    CHANGED = "changed"
    ADDED = "added"
    WORDING = "wording"

    @property
    def blocks(self) -> bool:
        """Return whether it fails a comparison until it is accepted."""
        return self not in (Kind.ADDED, Kind.WORDING)


@dataclass(frozen=True)
class Change:
    """One way in which two runs differ. Only further runs can tell it from chance."""

    kind: Kind
    identity: tuple[object, ...]
    """What it has in common with the same change in any scenario, and with no other."""
    summary: str
    before: str | None
    after: str | None
    field: str = ""
    observation: str = ""
    failure: Failure | None = None
    """What died, if it is a crash."""

    @cached_property
    def id(self) -> str:
        """Return the id by which it is accepted. Which of a scenario's jobs shows it makes no difference."""
        return finding_id(self.kind, *(re.sub(r"\bJOB\d+", "JOB", str(part)) for part in self.identity))


NOT_FOUND = 127
# A text up to this long is shown whole, and of a longer one only what has changed.
_SHORT = 60
_AN_ERROR = re.compile(r"(?i)error|invalid|unknown|fail|not ")
_NOTHING = ("", '""', "[]", "(null)", OBJECT, LIST)
_BAD_NEWS = re.compile(r"(?i)error|fatal|fail|abort|held|evict|kill|denied|invalid|ignor|unused|cancel")


@dataclass(frozen=True)
class Answers:
    """One command's answers on the two sides."""

    place: tuple[str, str]
    """The scenario and the observation, for a change that would mean something else anywhere else."""
    scheduler: str
    old: Answer
    new: Answer

    def changes(self) -> Iterator[Change]:
        """Yield what differs. If only one side fails, what else it prints follows from that."""
        if bool(self.old.status) != bool(self.new.status):
            yield self._of_success()
            return
        if self.old.status and self._lacks_the_feature(self.old) and not self._lacks_the_feature(self.new):
            before, after = (_complaint(each) for each in (self.old, self.new))
            yield Change(
                Kind.ADDED,
                (before, after),
                f"It failed with {before}, and now with {after}",
                before,
                after,
                "status",
            )
            return
        if self.old.status != self.new.status:
            old, new = f"status {self.old.status}", f"status {self.new.status}"
            yield Change(
                Kind.CHANGED,
                (self.place, old, new),
                f"It failed with {old}, and now with {new}",
                old,
                new,
                "status",
            )
        output = list(self._of_a_stream(self.old.stdout, self.new.stdout, are_errors=False))
        errors = list(self._of_a_stream(self.old.stderr, self.new.stderr, are_errors=True))
        found = _joined(output, errors)
        if any(each.after for each in found) and (name := self._newly_known()):
            before, after = ("\n".join(each.lines()) for each in (self.old, self.new))
            yield Change(Kind.ADDED, (name,), f"{name} was ignored, and now has an effect", before, after)
        else:
            yield from found

    def _newly_known(self) -> str | None:
        """Return the name of a command that only the old side said that it ignores."""
        pattern = schedulers.named(self.scheduler).suite_profile().ignored_feature
        old, new = (re.findall(pattern, "\n".join(each.stderr.lines())) for each in (self.old, self.new))
        return next((name for name in old if name not in new), None)

    def _lacks_the_feature(self, answer: Answer) -> bool:
        unknown = schedulers.named(self.scheduler).suite_profile().unknown_feature
        return answer.status == NOT_FOUND or bool(re.search(unknown, "\n".join(answer.lines())))

    def _of_success(self) -> Change:
        failed = self.new if self.new.status else self.old
        failure = _complaint(failed)
        identity = (failure,) if _AN_ERROR.search(failure) else (self.place, failure)
        if self.new.status and (name := self._newly_known()):
            summary = f"{name} was ignored, and now fails with {failure}"
            return Change(Kind.CHANGED, (name, "refused"), summary, "status 0", failure, "status")
        if self.new.status:
            return Change(
                Kind.BROKEN,
                identity,
                f"It worked, and now fails with {failure}",
                "status 0",
                failure,
                "status",
            )
        kind = Kind.ADDED if self._lacks_the_feature(failed) else Kind.CHANGED
        return Change(
            kind, identity, f"It now succeeds, and failed with {failure}", failure, "status 0", "status"
        )

    def _of_a_stream(self, old: Parsed, new: Parsed, *, are_errors: bool) -> Iterator[Change]:
        if old == new:
            return
        # With hardly a field in common, a list of each would only hide that the output is another.
        if are_errors or 2 * len(old.fields.keys() & new.fields.keys()) < max(
            len(old.fields), len(new.fields) / 2
        ):
            texts = (old.printed, new.printed) if old.printed and new.printed else (old.lines(), new.lines())
            yield from self._of_text(*texts, are_errors)
            return
        yield from self._of_text(old.text, new.text, are_errors)
        kept = [column for column in old.columns if column in new.columns]
        if kept == old.columns and new.columns[: len(kept)] != kept:
            before, after = " ".join(old.columns), " ".join(new.columns)
            yield Change(Kind.CHANGED, (before, after), "The columns have moved", before, after, "columns")
        for path in old.fields | new.fields:
            holders = old.fields.get(path[:-1]), new.fields.get(path[:-1])
            if old.fields.get(path) != new.fields.get(path) and holders[0] == holders[1]:
                yield from self._of_a_field(path, old.fields.get(path), new.fields.get(path))

    def _of_a_field(self, path: Path, old: str | None, new: str | None) -> Iterator[Change]:
        name = name_of(path)
        before, after = (None if value is None else as_line(path, value) for value in (old, new))
        if isinstance(path[-1], int) and None in (old, new):
            summary = f"{name or 'The output'} has one entry {'more' if old is None else 'less'}"
            yield Change(Kind.CHANGED, (self.place, name, old is None), summary, before, after, name)
        elif old is None:
            yield Change(Kind.ADDED, (name,), f"{name} is new", before, after, name)
        elif new is None:
            yield Change(Kind.LOST, (name,), f"{name} is gone", before, after, name)
        else:
            # A new default is one change, whatever each job had before.
            identity = (name, new) if re.fullmatch(r"[\d.]+", old) or new in _NOTHING else (name, old, new)
            whole = Change(
                Kind.CHANGED,
                identity,
                f"{name} was {brief(old, new)} and is {brief(new, old)}",
                before,
                after,
                name,
            )
            yield from [whole] if new in _NOTHING else _by_edits(whole, name, old, new)

    def _of_text(self, old: Sequence[str], new: Sequence[str], are_errors: bool) -> Iterator[Change]:
        if old != new and sorted(old) == sorted(new):
            kind = Kind.WORDING if are_errors else Kind.CHANGED
            yield Change(
                kind, (self.place, "order"), "The lines come in another order", "\n".join(old), "\n".join(new)
            )
            return
        lines = list(changed_lines(old, new))
        is_a_refusal = are_errors and bool(self.new.status) and bool(new)
        if is_a_refusal and len(lines) > 1:
            before, after = ("\n".join(filter(None, side)) for side in zip(*lines, strict=True))
            summary = (
                f"Its refusal differs in {len(lines)} places, first in {brief(lines[0][1] or lines[0][0])}"
            )
            yield Change(Kind.WORDING, (before, after), summary, before or None, after or None)
            return
        for before, after in lines:
            identity = (before, after) if is_prose(before or after) else (self.place, before, after)
            if not after:
                kind, summary = Kind.LOST, f"It no longer prints {brief(before)}"
            elif not before:
                kind = Kind.ADDED if is_prose(after) and not _BAD_NEWS.search(after) else Kind.CHANGED
                summary = f"It now also prints {brief(after)}"
            else:
                kind = Kind.WORDING if has_the_same_words(before, after) else Kind.CHANGED
                summary = f"It printed {brief(before, after)} and prints {brief(after, before)}"
            whole = Change(
                Kind.WORDING if is_a_refusal else kind, identity, summary, before or None, after or None
            )
            found = list(_by_edits(whole, f"The line {brief(before[:40])}", before, after))
            yield from [whole] if is_a_refusal and len(found) > 1 else found


def _complaint(failed: Answer) -> str:
    """Return the status of a command that failed, with the line that says why."""
    lines = failed.stderr.lines() or failed.stdout.lines()
    errors = list(filter(_AN_ERROR.search, lines)) or lines or [""]
    said = errors[-1 if "Traceback" in "".join(lines) else 0]
    if re.search(r"(?i)error:?$", said.rstrip()):  # the reason is on the next line
        said = " ".join(lines[lines.index(said) :][:2])
    return f"status {failed.status}" + (f": {said}" if said else "")


def _joined(output: Sequence[Change], errors: Sequence[Change]) -> list[Change]:
    """Return the changes of both streams. Text that one has lost and the other has gained is one change."""
    gone = [each for each in (*output, *errors) if not each.field and each.after is None]
    come = [each for each in (*output, *errors) if not each.field and each.before is None]
    if len(gone) != 1 or len(come) != 1 or (gone[0] in output) == (come[0] in output):
        return [*output, *errors]
    before, after, stream = (
        gone[0].before or "",
        come[0].after or "",
        "output" if come[0] in output else "error",
    )
    now = "that" if before == after else brief(after)
    summary = f"It printed {brief(before)} and prints {now} on standard {stream}"
    one = Change(Kind.CHANGED, (gone[0].identity, come[0].identity, stream), summary, before, after)
    return [one, *(each for each in (*output, *errors) if each not in (*gone, *come))]


def _by_edits(whole: Change, subject: str, old: str, new: str) -> Iterator[Change]:
    """Yield a change for each edit that is the same change wherever it is seen, and one for all else that differs."""
    found, is_short = edits(old, new), max(len(old), len(new)) <= _SHORT
    # A bracket that closes what another edit has opened is a part of that.
    found = [edit for edit in found if (edit.gone + edit.come).strip("() ")] or found
    in_prose = is_prose(old) and not (len(found) > 1 and has_the_same_words(old, new))
    identities = {edit: edit.identity(in_prose=in_prose) for edit in found}
    for edit, identity in identities.items():
        if identity:
            summary = whole.summary if is_short and len(found) == 1 else f"{subject} {edit}"
            yield replace(whole, identity=identity, summary=summary)
    if not any(identities.values()):
        yield whole
    elif others := [edit for edit in found if not identities[edit]]:
        yield replace(
            whole, identity=(subject, *others), summary=f"{subject} {', and '.join(map(str, others))}"
        )

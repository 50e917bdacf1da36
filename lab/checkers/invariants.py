"""The checker for the invariants that a case asks for."""

from collections.abc import Iterator
from dataclasses import replace

from lab.checkers.rules.invariants import RULES
from lab.failure.failure import Failure, Unknown
from lab.runfolder import history
from lab.runfolder.folder import RunFolder


def check(folder: RunFolder) -> Iterator[Failure | Unknown]:
    """Yield each distinct violation, and each invariant that the history cannot settle."""
    if not (wanted := folder.case.definition.invariants):
        return
    try:
        recorded = history.read(folder.history)
    except ValueError:
        yield Unknown(f"{folder.history.name} is damaged, so no invariant can be checked")
        return
    if not recorded.closing or not recorded.last_inspections:
        yield Unknown("the queue could not be listed at the end, so no invariant can be checked")
        return
    for name in wanted:
        expected, rule = RULES[name]
        told = set()
        for found in rule(recorded, recorded.closing):
            if isinstance(found, Unknown):
                yield Unknown(f"the invariant '{name}' cannot be settled: {found.reason}")
            elif found.seen not in told:
                told.add(found.seen)
                where = {"node": found.node, "file": folder.history.name}
                failure = Failure.of_expectation(
                    name.value, expected=expected, seen=found.seen, line=found.entry, **where
                )
                yield replace(failure, is_invariant=True, version=folder.release.version)

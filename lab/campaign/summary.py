"""What every report of a matrix is made from."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from lab.campaign import cell, night
from lab.campaign.cell import Cell
from lab.campaign.night import Change, Kind
from lab.errors import Exit
from lab.report import words


@dataclass(frozen=True)
class Grid:
    """One scheduler's cases by its releases."""

    scheduler: str
    columns: dict[str, str]
    """Each spec, with its heading."""
    rows: dict[str, list[Cell | None]]


@dataclass(frozen=True)
class Summary:
    cells: list[Cell]
    folder: Path
    notes: Sequence[str] = ()
    changes: Sequence[Change] | None = None
    """None unless the cells were compared with a baseline."""

    @property
    def status(self) -> Exit:
        return cell.status_of(self.cells) if self.changes is None else night.status_of(self.changes)

    def status_of(self, one: Cell) -> Exit:
        """By a night's rules, a newly fixed case passes, and a case that is affected again fails."""
        if self.changes is None:
            return one.status
        keys = {(one.case if one.version else None, one.scheduler, one.spec)}
        return night.status_of(
            [each for each in self.changes if (each.case, each.scheduler, each.spec) in keys]
        )

    @property
    def headline(self) -> str:
        word = {Exit.EXPECTED: "PASSED", Exit.UNEXPECTED: "FAILED"}.get(self.status, "INCONCLUSIVE")
        if self.changes is not None:
            kinds = Counter(change.kind for change in self.changes)
            counts = [
                words.counted(count, kind) if kind not in (Kind.UNTESTED, Kind.FIXED) else f"{count} {kind}"
                for kind, count in kinds.items()
            ]
            return f"{word}: {', '.join(counts) or 'nothing changed'}"
        statuses = Counter(each.status for each in self.cells)
        meanings = {
            Exit.UNEXPECTED: "not as expected",
            Exit.INCONCLUSIVE: "inconclusive",
            Exit.EXPECTED: "as expected",
        }
        counts = [f"{statuses[status]} {meaning}" for status, meaning in meanings.items() if statuses[status]]
        return f"{word}: {', '.join(counts) or 'no cells'}"

    @property
    def findings(self) -> list[tuple[str, str, str]]:
        """What a reader should see first: each with its kind, its subject and the detail."""
        if self.changes is not None:
            return [
                (each.kind, f"{each.case or each.scheduler} on {each.spec}", each.detail)
                for each in self.changes
            ]
        found = [
            (
                each.verdict,
                str(each.place),
                each.reason + f" (expected {each.expected})" * (each.status is Exit.UNEXPECTED),
            )
            if each.version
            else (Kind.UNTESTED, f"{each.scheduler} on {each.spec}", each.reason)
            for each in sorted(self.cells, key=lambda each: each.status)
            if each.status is not Exit.EXPECTED
        ]
        return list(dict.fromkeys(found))

    @property
    def grids(self) -> list[Grid]:
        grids = []
        for scheduler in dict.fromkeys(each.scheduler for each in self.cells):
            cells = {(each.case, each.spec): each for each in self.cells if each.scheduler == scheduler}
            columns = {}
            for spec in dict.fromkeys(spec for _, spec in cells):
                versions = {each.version for each in cells.values() if each.spec == spec and each.version}
                columns[spec] = spec + (f" ({', '.join(sorted(versions))})" if versions - {spec} else "")
            rows = {case: [cells.get((case, spec)) for spec in columns] for case, _ in cells}
            grids.append(Grid(scheduler, columns, rows))
        return grids

    def label(self, one: Cell | None) -> str:
        """A cell in words, which need no colour."""
        if one is None:
            return ""
        mark = {Exit.EXPECTED: "", Exit.UNEXPECTED: "!! "}.get(self.status_of(one), "?? ")
        rate = f" {one.hits}/{len(one.trials)}" if one.hits and len(one.trials) > 1 else ""
        return f"{mark}{one.verdict if one.version else Kind.UNTESTED}{rate}{', retried' * bool(one.retried)}"

    def as_json(self) -> dict[str, Any]:
        return {
            "headline": self.headline,
            "status": int(self.status),
            **({} if self.changes is None else {"changes": [asdict(change) for change in self.changes]}),
            "notes": list(self.notes),
            "run_dir": str(self.folder),
            "cells": [each.model_dump(mode="json") for each in self.cells],
        }

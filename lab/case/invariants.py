"""The names of the invariants: checks that the lab brings along, and that are true of any workload."""

from enum import StrEnum
from typing import Annotated, Any

from pydantic import BeforeValidator

from lab.text.wording import nearest


class Invariant(StrEnum):
    """An invariant's name, as a case gives it. docs/checks.md says what each means."""

    NO_LOST_JOB = "no-lost-job"
    NO_DUPLICATE_JOB = "no-duplicate-job"
    JOB_FINISHES_ONCE = "job-finishes-once"
    HELD_JOB_STAYS_HELD = "held-job-stays-held"
    REMOVED_JOB_STOPS = "removed-job-stops"
    NO_STRANDED_JOB = "no-stranded-job"
    NO_LEFTOVER_PROCESS = "no-leftover-process"
    NO_OVERALLOCATION = "no-overallocation"


def _spelled_out(value: Any) -> Any:
    given = [] if value is None else value if isinstance(value, list | tuple) else [value]
    names = [str(name).strip().lower() for name in given]
    for name in names:
        if name not in ("all", *Invariant):
            hint = nearest(name, list(Invariant)) or "."
            raise ValueError(
                f"unknown invariant '{name[:100]}'{hint} Give all, or some of {', '.join(Invariant)}"
            )
    return list(Invariant) if "all" in names else list(dict.fromkeys(names))


Invariants = Annotated[tuple[Invariant, ...], BeforeValidator(_spelled_out)]

"""What a series of trials comes to."""

from dataclasses import dataclass
from pathlib import Path

from lab.case.schema import Case
from lab.detect.failure import Failure, distinct
from lab.errors import Exit
from lab.release.release import Release
from lab.trial.verdict import Trial, Verdict, is_hit

NOT_APPLICABLE = "not-applicable"


@dataclass(frozen=True)
class Outcome:
    case: Case
    release: Release
    expected: str
    """A verdict, or `either`."""
    trials: tuple[Trial, ...]
    """Empty where the case does not apply to the release."""
    path: Path | None
    notes: tuple[str, ...] = ()
    retried: tuple[Trial, ...] = ()
    """Inconclusive trials that were run again. They have no say in the verdict."""

    @property
    def hits(self) -> int:
        return sum(trial.verdict is Verdict.REPRODUCED for trial in self.trials)

    @property
    def failures(self) -> list[Failure]:
        """The case's own first."""
        found = distinct(
            death for trial in self.trials for failure in trial.failures for death in failure.deaths
        )
        return sorted(found, key=lambda failure: not is_hit(self.case.definition, failure.example))

    @property
    def verdict(self) -> str:
        return self._decision[0]

    @property
    def reason(self) -> str:
        return self._decision[1]

    @property
    def _decision(self) -> tuple[str, str]:
        case = self.case.definition
        if not self.trials:
            return NOT_APPLICABLE, f"the case needs {' or '.join(case.requires)}"
        deciding = min(self.trials, key=lambda trial: list(Verdict).index(trial.verdict))
        if deciding.verdict is Verdict.CLEAN and case.trials > 1:
            missed = f"no hit in {len(self.trials)} trials of a case that hits by chance"
            if len(self.trials) < case.trials and case.expected(self.release.version) == "reproduced":
                return Verdict.INCONCLUSIVE.value, f"{missed}, and it needs {case.trials}"
            return Verdict.CLEAN.value, f"{missed}, which by itself shows no fix"
        return deciding.verdict.value, deciding.reason

    @property
    def status(self) -> Exit:
        accepted = (Verdict.REPRODUCED, Verdict.CLEAN) if self.expected == "either" else (self.expected,)
        if self.verdict in (*accepted, NOT_APPLICABLE):
            return Exit.EXPECTED
        return Exit.INCONCLUSIVE if self.verdict == Verdict.INCONCLUSIVE else Exit.UNEXPECTED

    @property
    def git_bisect_status(self) -> Exit:
        """Anything but the case's own failure, or its absence, is a commit to skip."""
        if self.verdict not in (Verdict.REPRODUCED, Verdict.CLEAN):
            return Exit.INCONCLUSIVE
        case = self.case.definition
        if self.verdict == Verdict.CLEAN and len(self.trials) < case.trials:
            return Exit.INCONCLUSIVE
        return self.status

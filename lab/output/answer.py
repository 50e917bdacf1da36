"""An output as it is compared: its status, and the masked fields and text of each stream."""

from dataclasses import dataclass
from typing import Self

from lab.case.observations import Expectation
from lab.output.fields import Parsed, parse
from lab.output.masks import Masks
from lab.runfolder.observations import Given, Output


@dataclass(frozen=True)
class Answer:
    """What is left of an output once all that varies is masked."""

    status: int
    stdout: Parsed
    stderr: Parsed

    @classmethod
    def of(cls, output: Output, given: Given) -> Self:
        """Mask and parse an output."""
        masks, sort = Masks(given, output.reading), output.reading.sort
        return cls(
            output.status, parse(output.stdout, masks, sort=sort), parse(output.stderr, masks, sort=sort)
        )

    def lines(self) -> list[str]:
        """Return the lines of both streams."""
        return [*self.stdout.lines(), *self.stderr.lines()]

    def unmet(self, expect: Expectation) -> tuple[str, str] | None:
        """Return what was expected and what was seen instead, unless all is as expected."""
        lines = self.lines()
        seen = "\n".join(lines) or "no output"
        if expect.status not in (None, self.status):
            return f"status {expect.status}", f"status {self.status}: {seen}"
        for line in expect.has:
            if line not in lines:
                same_field = [each for each in lines if each.partition(" = ")[0] == line.partition(" = ")[0]]
                return f"the line `{line}`", "\n".join(same_field) or seen
        for line in expect.lacks:
            if line in lines:
                return f"no line `{line}`", line
        if expect.exactly is not None and list(expect.exactly) != lines:
            return "exactly the lines that the case has", seen
        return None

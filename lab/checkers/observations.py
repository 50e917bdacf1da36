"""The checker for observations. Only one that has `expect` can fail."""

from collections.abc import Iterator

from lab.failure.failure import Failure, Unknown
from lab.output.answer import Answer
from lab.runfolder.folder import RunFolder
from lab.runfolder.observations import FILE, OBSERVED

# The shell could not find or run the command.
_NOT_RUN = (126, 127)


def check(folder: RunFolder) -> Iterator[Failure | Unknown]:
    """Yield each expectation that was not met, and each that has no answer to be judged by."""
    wanted = [each for each in folder.case.definition.observe if each.expect]
    if not wanted:
        return
    observed = OBSERVED.read(folder.path / FILE)
    outputs = {output.name: output for output in observed.outputs}
    for observation in wanted:
        for name in observation.commands():
            output = outputs.get(name)
            if output is None or output.timed_out or output.is_cut:
                yield Unknown(f"the observation '{name}' has no whole answer")
            elif observation.expect and (
                unmet := Answer.of(output, observed.given).unmet(observation.expect)
            ):
                if output.status in _NOT_RUN and observation.expect.status is None:
                    yield Unknown(f"the command of the observation '{name}' could not be run")
                else:
                    yield Failure.of_expectation(
                        observation.name, expected=unmet[0], seen=unmet[1], node="", file=FILE, line=0
                    )
